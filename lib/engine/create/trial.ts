// Inspects a copy of the site with the new files in place, by the rules for a live page.
import { exchangeLinks } from '../ames/head';
import type { LivePage, Outline } from '../ames/outline';
import { matchLive } from '../compare/live';
import type { TextFile } from '../gather/decode';
import { pendingFile } from '../gather/file';
import { parsePage } from '../parse/page';
import { buildReport } from '../report/build';
import { collectFindings } from '../report/collect';
import { type Report, withSurroundings } from '../report/report';
import { wantedOf } from '../report/surroundings';
import { readDeployment } from '../resolve/deployment';
import { apply } from '../rules/rule';
import { signalContext, signalRules } from '../rules/signals';
import type { Signals } from '../signals/signals';
import { applyPatches } from '../write/patches';
import type { Served, Written } from './served';

export interface Surroundings {
  live?: LivePage | null;
  signals?: Signals | null;
}

function asFile(url: string, kind: TextFile['kind'], text: string): TextFile {
  return { ...pendingFile(url, kind), state: 'found', status: 200, text };
}

/** The tab once the edits are made, with scripts doing to it what they do today. */
function editedTab(live: LivePage, before: Outline, after: Outline): LivePage {
  const { servedOf } = matchLive(before.containers, live.outline.containers);
  const containers = live.outline.containers.map((container, index) => {
    const zone = servedOf[index] ?? -1;
    const [served, edited] = [before.containers[zone], after.containers[zone]];
    if (!served || !edited) return container;
    const { label, name } = container.label === served.label ? edited : container;
    const { override } = container.override === served.override ? edited : container;
    return { ...container, label, name, override };
  });
  return { ...live, outline: { ...after, containers } };
}

export function inspectWritten(
  served: Served,
  written: Written,
  { live = null, signals = null }: Surroundings,
): Report {
  const { url, staging, files, sources } = served;
  const { patches, exchange } = written.result;
  const page = parsePage(applyPatches(written.page.text, patches), true, written.page.syntax);
  const [link] = exchangeLinks(page.outline, url);
  const deployment = readDeployment({
    url,
    staging,
    page,
    live: live && editedTab(live, written.page.outline, page.outline),
    pageFile: { ...files.page, text: page.text },
    substitution: null,
    siteFile: written.site ? asFile(files.site.url, 'site', written.site.text) : { ...files.site, text: sources.site },
    linked: link && exchange ? { link, file: asFile(link.url, 'exchange', exchange.text) } : null,
  });
  const report = buildReport(deployment);
  const results = apply(signalRules, signalContext(signals, wantedOf(deployment)));
  return withSurroundings(report, { signals, discovery: null, findings: collectFindings(results, {}, true).findings });
}
