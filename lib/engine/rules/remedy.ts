import type { FileStatus } from '../gather/file';
import { type Message, say } from '../words/message';

/** For a site file that was built, and that the host does not have. */
export const DROPPED_SITE_FILE = say`If your built folder has it, the upload probably dropped {.well-known}, as GitHub’s {upload-pages-artifact} and the {gh-pages} package do by default, or the server hides names that start with a dot. Under a base path, copy it to the host’s root.`;

/** What to do about a file that could not be fetched. */
export function remedy({ kind, failure, status, hostsToGrant }: FileStatus): Message {
  if (failure === 'service-worker' && !hostsToGrant.length) return say`Inspect the page in a normal window.`;
  if (failure === 'no-access' || failure === 'service-worker')
    return say`Give the extension access to that host, then inspect again.`;
  if (failure === 'redirected')
    return say`Give the extension access to the host that it leads to. If it stays on this site, check for a loop.`;
  if (failure === 'needs-consent') return say`Choose “Fetch it anyway” if a second request is harmless.`;
  if (failure === 'not-text') return say`Serve it as UTF-8 text, and name any compression in {Content-Encoding}.`;
  if (failure === 'too-large') return say`Make the file smaller.`;
  if (failure === 'private-address' || failure === 'not-web')
    return say`Serve the file from a public http or https address.`;
  if (failure === 'disallowed')
    return say`Let crawlers fetch it in robots.txt, or say that the site is yours: the audit has a box for that, and the command {--ignore-robots}.`;
  if (failure === 'off-site') return say`An audit stays on its site. Open the page and inspect it by itself.`;
  if (status === 202) return say`A 202 is usually a bot check. Let agents past it.`;
  if (status === 206)
    return say`A 206 is only part of a file. Have the server or its cache send all of it, with status 200.`;
  if (status === 403 && kind === 'site')
    return say`Many servers deny every path that starts with a dot. Let visitors read {/.well-known/} without signing in.`;
  if (status === 401 || status === 403) return say`Let visitors read it without signing in.`;
  if (status === 429) return say`The server is limiting requests. Wait, then inspect again.`;
  if (failure === 'network' || failure === 'timeout' || (status ?? 0) >= 500)
    return say`Check that the server is up and answers this address, then inspect again.`;
  return say`Check that it loads without signing in, then inspect again.`;
}
