import { sendMessage } from '../protocol/messages';
import { watchRoute } from './route';

/** Lets an app put its new route's tags in the head first. */
const ROUTE_SETTLE_MS = 400;

/** Tells the background whether the head has a policy tag. It reads nothing else, and stops when told to. */
export function startWatcher(): void {
  let isWanted = true;
  async function report(): Promise<void> {
    if (!isWanted) return;
    const hasTag = document.head?.querySelector('meta[name="ames-policy" i]') != null;
    isWanted = await sendMessage('pageSeen', hasTag).catch(() => false);
  }
  watchRoute(() => setTimeout(report, ROUTE_SETTLE_MS));
  addEventListener('pageshow', ({ persisted }) => persisted && report());
  if (Reflect.get(document, 'prerendering') === true) document.addEventListener('prerenderingchange', report);
  else void report();
}
