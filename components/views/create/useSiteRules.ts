import { useCallback, useEffect, useRef, useState } from 'react';
import { liveUrl } from '../../../lib/engine/ames/urls';
import type { Opened } from '../../../lib/engine/create/open';
import type { Served } from '../../../lib/engine/create/served';
import { covers, rulesAt, type Sites, withSite } from '../../../lib/engine/create/sites';
import type { TabReading } from '../../../lib/engine/create/tab-reading';
import type { SiteRules } from '../../../lib/engine/write/site-rules';
import { type Engine, type Stores, type TabHandle, useHost, useTab } from '../../host/context';
import { viewEngine } from '../../host/useEngine';
import { useStores } from '../../host/useStores';

interface Loaded extends Opened {
  tab: TabReading | null;
  sites: Sites;
  /** Whether this page's draft has just become part of the rules. */
  wasMigrated: boolean;
  /** The pages that still have a draft. */
  drafted: string[];
}

export interface SiteRulesStore extends Loaded {
  save(rules: SiteRules): void;
  forgetDraft(url: string): void;
}

/** Storage may give an object's keys back in another order. */
function spell(rules: SiteRules): string {
  return JSON.stringify(rules, (_key, value) =>
    value?.constructor === Object ? Object.entries(value).sort(([a], [b]) => a.localeCompare(b)) : value,
  );
}

async function store({ siteRules }: Stores, present: SiteRules, next: SiteRules): Promise<void> {
  await siteRules.setValue(withSite(await siteRules.getValue(), present, next));
}

async function load(served: Served, stores: Stores, handle: TabHandle, engine: Engine): Promise<Loaded> {
  const [sites, drafts, tab] = await Promise.all([
    stores.siteRules.getValue(),
    stores.drafts.list(),
    handle.readForCreate(),
  ]);
  const { [served.url]: draft, ...others } = drafts;
  const opened = await engine.openPage(served, { rules: rulesAt(sites, served.url, served.staging), draft }, tab);
  if (draft) {
    await store(stores, opened.rules, opened.rules);
    await stores.drafts.remove(served.url);
  }
  return { ...opened, tab, sites, wasMigrated: Boolean(draft), drafted: Object.keys(others) };
}

export function useSiteRules(served: Served, tabId: number): SiteRulesStore | 'loading' | 'failed' {
  const host = useHost();
  const stores = useStores();
  const handle = useTab(tabId);
  const [loaded, setLoaded] = useState<Loaded | 'loading' | 'failed'>('loading');
  const ownWrites = useRef(new Set<string>());
  const update = useCallback(
    (changes: Partial<Loaded>) => setLoaded((old) => (typeof old === 'string' ? old : { ...old, ...changes })),
    [],
  );

  useEffect(() => {
    load(served, stores, handle, viewEngine(host)).then(setLoaded, () => setLoaded('failed'));
  }, [served, stores, handle, host]);

  // Another window's panel may change the rules. This one's own writes come back late, and are passed over.
  useEffect(
    () =>
      stores.siteRules.watch((sites) => {
        const rules = rulesAt(sites, served.url, served.staging);
        if (!rules || ownWrites.current.has(spell(rules))) return;
        ownWrites.current.clear();
        update({ sites, rules });
      }),
    [served, stores, update],
  );

  if (typeof loaded === 'string') return loaded;
  const { rules, sites, drafted } = loaded;
  return {
    ...loaded,
    drafted: drafted.filter((url) => covers(rules.site, liveUrl(url, served.staging))),
    save(next): void {
      ownWrites.current.add(spell(next));
      update({ rules: next, sites: withSite(sites, rules, next) });
      store(stores, rules, next).catch(() => setLoaded('failed'));
    },
    forgetDraft(url): void {
      update({ drafted: drafted.filter((other) => other !== url) });
      void stores.drafts.remove(url);
    },
  };
}
