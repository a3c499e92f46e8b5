// What the panel and the audit need of the engine. It runs off the thread of every view.
import { createFiles } from '../../engine/create/files';
import { importRules } from '../../engine/create/import-rules';
import { keepLive } from '../../engine/create/keep-live';
import { openPage } from '../../engine/create/open';
import { proposeRule } from '../../engine/create/pick';
import { continueAudit, findPages } from './audit-jobs';
import type { Remote } from './engine-host';
import { previewMarkdown } from './preview';

export const engine = {
  findPages,
  continueAudit,
  previewMarkdown,
  openPage,
  proposeRule,
  keepLive,
  importRules,
  createFiles,
};

export type Engine = Remote<typeof engine>;
