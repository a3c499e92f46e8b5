import type { Replacement } from '../../../lib/engine/create/sites';
import { rootOf } from '../../../lib/engine/write/addresses';
import type { Config } from '../../../lib/engine/write/config';
import { useStored } from '../../host/useStored';
import { useStores } from '../../host/useStores';
import type { Form } from './form';
import { spell } from './useConfig';

const MAX_KEPT = 10;

interface Replacements {
  /** The site's latest. */
  last: Replacement | undefined;
  /** Whether the config is still as `last` left it, so that to undo it loses nothing. */
  isUnchanged: boolean;
  replace(next: Config, how: string): Promise<void>;
  undo(): Promise<void>;
}

/** Replaces a site's whole config, and keeps the one that was there. */
export function useReplacements({ config, save }: Form): Replacements {
  const { replacements } = useStores();
  const last = useStored(replacements)?.[rootOf(config.site)]?.at(-1);
  async function change({ site }: Config, changed: (kept: Replacement[]) => Replacement[]): Promise<void> {
    const all = await replacements.getValue();
    await replacements.setValue({ ...all, [rootOf(site)]: changed(all[rootOf(site)] ?? []) });
  }
  const isUnchanged = last !== undefined && spell(last.after) === spell(config);
  return {
    last,
    isUnchanged,
    async replace(next, how): Promise<void> {
      if (isUnchanged && spell(next) === spell(config)) return;
      // Nothing is replaced until the way back is stored.
      await change(next, (kept) => [...kept, { before: config, after: next, how }].slice(-MAX_KEPT));
      save(next);
    },
    async undo(): Promise<void> {
      if (!last) return;
      save(last.before);
      await change(config, (kept) => kept.slice(0, -1));
    },
  };
}
