import { clip } from '../text/strings';
import { CRAWLERS } from './crawlers';
import type { Evidence } from './evidence';
import { readPreferences } from './preferences';
import { readRobotsTags } from './robots-tags';
import { readRsl } from './rsl';
import type { Signals } from './signals';
import { readTdmRep } from './tdmrep';

export function readSignals(evidence: Evidence): Signals {
  const { robots, url } = evidence;
  return {
    rows: [...readPreferences(evidence), readTdmRep(evidence), ...readRobotsTags(evidence), readRsl(evidence)],
    crawlers:
      robots &&
      CRAWLERS.map(([name, purpose]) => {
        const { allowed, rule } = robots.access(url, name);
        return { name, purpose, allowed, rule: rule && { line: rule.line, text: clip(rule.text, 120) } };
      }),
    licences: [],
  };
}
