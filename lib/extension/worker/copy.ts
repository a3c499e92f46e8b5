// The text behind Copy. The files are fetched again, so they are held to the answer that the user is looking at.
import type { Use } from '../../engine/ames/policy';
import type { Staging } from '../../engine/ames/urls';
import { stateAt } from '../../engine/ames/uses';
import { fetchingOnce, type GetFile } from '../../engine/gather/download';
import { gatherPage } from '../../engine/gather/page';
import { readWith } from '../../engine/read/read';
import { describeWithheld, withCitation } from '../../engine/read/reading';
import { buildReport } from '../../engine/report/build';
import type { Report } from '../../engine/report/report';
import { readDeployment } from '../../engine/resolve/compared';

/** `without` is such as "the comments", or empty. */
export type Copy = { text: string; without: string } | { refusal: string };

const CHANGED = 'The page’s permissions have changed since it was checked. Reload it.';

/** Where the lens turns from bright to dim, or back. Other containers may come and go between two requests. */
function edgesOfLens(report: Report, use: Use): string {
  const isBright = (zone: number): boolean => stateAt(report.zones[zone] ?? report, use) === 'permitted';
  const edges = report.zones.flatMap(({ tag, name, named, parent }, zone) =>
    isBright(zone) === isBright(parent) ? [] : [[tag, named && name, isBright(zone)]],
  );
  return JSON.stringify([stateAt(report, use), edges]);
}

export async function readForCopy(shown: Report, use: Use, getFile: GetFile): Promise<Copy> {
  const { url } = shown.files.page;
  const staging: Staging | null = shown.stagingFor ? { origin: new URL(url).origin, host: shown.stagingFor } : null;
  const getOnce = fetchingOnce(getFile);
  const { markdown, attribution, withheld, reason } = await readWith(getOnce, url, { use, staging });
  if (markdown === null) return { refusal: reason };
  const fresh = buildReport(readDeployment(await gatherPage(url, { getFile: getOnce, staging })));
  if (edgesOfLens(fresh, use) !== edgesOfLens(shown, use)) return { refusal: CHANGED };
  return { text: withCitation(markdown, attribution), without: withheld.length ? describeWithheld(withheld) : '' };
}
