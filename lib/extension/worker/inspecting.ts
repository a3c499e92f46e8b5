// All that a click needs of the engine, and no more: the background has to load it each time that it wakes.
import type { TabPage } from '../../engine/ames/outline';
import { SITE_FILE_PATH } from '../../engine/ames/policy';
import type { Staging } from '../../engine/ames/urls';
import { decode } from '../../engine/gather/decode';
import type { GetFile } from '../../engine/gather/download';
import { guarded } from '../../engine/gather/guard';
import { type Inspection, inspectAddress } from '../../engine/report/address';
import { buildReport } from '../../engine/report/build';
import type { Report } from '../../engine/report/report';
import { readSurroundings } from '../../engine/report/surroundings';
import { readDeployment } from '../../engine/resolve/compared';
import { readSiteDeclaration, type SiteDeclaration } from '../../engine/resolve/site-declaration';
import type { Remote } from './engine-host';

async function inspectTab(
  tab: TabPage,
  staging: Staging | null,
  getFile: GetFile,
  onProgress: (report: Report) => void,
): Promise<Inspection> {
  const { report, sources, subject } = await inspectAddress(tab.url, {
    getFile,
    tab,
    staging,
    onProgress: (soFar) => onProgress(buildReport(readDeployment(soFar))),
  });
  return { report, sources, subject };
}

async function siteFileState(
  getFile: GetFile,
  origin: string,
  staging: Staging | null,
): Promise<SiteDeclaration['state']> {
  const file = await guarded(getFile, origin)(origin + SITE_FILE_PATH, 'site');
  return readSiteDeclaration(decode(file), origin, staging).state;
}

export const inspecting = { inspectTab, siteFileState, readSurroundings };

export type Inspecting = Remote<typeof inspecting>;
