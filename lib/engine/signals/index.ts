import { productionUrl, type Staging } from '../ames/urls';
import type { GetFile } from '../gather/download';
import { clip } from '../text/strings';
import { CRAWLERS } from './crawlers';
import type { Evidence } from './evidence';
import { asSeenInTab } from './in-tab';
import { getLicences } from './licences';
import { readPreferences } from './preferences';
import { readRefusals } from './refusals';
import { readRobotsTags } from './robots-tags';
import { readRsl } from './rsl';
import type { Signals } from './signals';
import { readTdmRep } from './tdmrep';

export async function readSignals(evidence: Evidence, getFile: GetFile, staging: Staging | null): Promise<Signals> {
  const { robots, url } = evidence;
  const linked = await getLicences(evidence, getFile);
  const rsl = readRsl(evidence, linked, productionUrl(url, staging));
  const rows = [...readPreferences(evidence), readTdmRep(evidence), ...readRobotsTags(evidence), rsl];
  const isTabs = evidence.page?.isTabs;
  return {
    rows: isTabs ? rows.map(asSeenInTab) : rows,
    refusals: readRefusals(isTabs ? { ...evidence, page: null } : evidence),
    crawlers:
      robots &&
      CRAWLERS.map(([name, purpose]) => {
        const { allowed, rule } = robots.access(url, name);
        return { name, purpose, allowed, rule: rule && { line: rule.line, text: clip(rule.text, 120) } };
      }),
    licences: linked.flatMap(({ file }) => file ?? []),
  };
}
