// All the parsing that the extension does. It runs off the thread of every page and view.
import type { LivePage } from '../../engine/ames/outline';
import type { Staging } from '../../engine/ames/urls';
import { createFiles } from '../../engine/create/files';
import { importRules } from '../../engine/create/import-rules';
import { keepLive } from '../../engine/create/keep-live';
import { openPage } from '../../engine/create/open';
import { proposeRule } from '../../engine/create/pick';
import { decode } from '../../engine/gather/decode';
import type { Download, GetFile } from '../../engine/gather/download';
import { gatherPage } from '../../engine/gather/page';
import { buildReport, sourcesOf } from '../../engine/report/build';
import type { Report, Sources } from '../../engine/report/report';
import { readSurroundings, type Subject, subjectOf } from '../../engine/report/surroundings';
import { readDeployment } from '../../engine/resolve/deployment';
import { readSiteDeclaration, type SiteDeclaration } from '../../engine/resolve/site-declaration';
import { continueAudit, findPages } from './audit-jobs';
import { previewMarkdown } from './preview';

export interface Inspection {
  report: Report;
  sources: Sources;
  subject: Subject;
}

async function inspectTab(
  live: LivePage,
  staging: Staging | null,
  getFile: GetFile,
  onProgress: (report: Report) => void,
): Promise<Inspection> {
  const deployment = readDeployment(
    await gatherPage(live.url, {
      getFile,
      live,
      staging,
      onProgress: (soFar) => onProgress(buildReport(readDeployment(soFar))),
    }),
  );
  return { report: buildReport(deployment), sources: sourcesOf(deployment), subject: subjectOf(deployment) };
}

function siteFileState(file: Download, origin: string, staging: Staging | null): SiteDeclaration['state'] {
  return readSiteDeclaration(decode(file), origin, staging).state;
}

export const engine = {
  inspectTab,
  siteFileState,
  findPages,
  continueAudit,
  readSurroundings,
  previewMarkdown,
  openPage,
  proposeRule,
  keepLive,
  importRules,
  createFiles,
};

/** The engine as its callers see it, which may be from another thread. */
export type Engine = {
  [Name in keyof typeof engine]: (
    ...args: Parameters<(typeof engine)[Name]>
  ) => Promise<Awaited<ReturnType<(typeof engine)[Name]>>>;
};
