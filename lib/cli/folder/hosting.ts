// Where a host is likely to drop the files, or agents will not look for them.

import { SITE_FILE_PATH } from '../../engine/ames/policy';
import { hostOf } from '../../engine/ames/urls';
import { isPrivateUrl } from '../../engine/gather/guard';
import { finding } from '../../engine/report/command-rules';
import type { Finding } from '../../engine/report/finding';
import type { FindingInit } from '../../engine/rules/rule';
import { from, say } from '../../engine/words/message';
import { rootOf } from '../../engine/write/addresses';
import type { ConfigFile } from '../config';
import type { Folder } from './folder';

export function hostingFindings(folder: Folder, files: string[], { config, path }: ConfigFile): Finding[] {
  const { site, sitePolicy } = config;
  const found: FindingInit[] = [];
  const isOnGitHub = hostOf(site).endsWith('.github.io') || files.includes('/CNAME');
  if (isOnGitHub && !files.includes('/.nojekyll'))
    found.push({
      url: folder.urlOf('/.nojekyll'),
      message: say`Published from a branch, GitHub Pages runs Jekyll, which drops {.well-known} and turns each {.ax.md} into HTML.`,
      fix: say`Add an empty file named {.nojekyll} to the folder, and have the upload keep names that start with a dot.`,
    });
  if (sitePolicy && new URL(rootOf(site)).pathname !== '/')
    found.push({
      url: folder.urlOf(SITE_FILE_PATH),
      message: say`Agents read the site file only at ${from.user.url(new URL(SITE_FILE_PATH, site).href)}, which is outside the site’s base path.`,
      fix: say`Copy it there if it should cover the whole host, or remove {sitePolicy}.`,
      // A folder cannot show that the copy was made, so a warning could never be cleared.
      severity: 'note',
    });
  if (isPrivateUrl(site))
    found.push({
      url: path,
      message: say`{site} is a local or private address, and the files name it.`,
      fix: say`Before you publish, set it to the production site’s.`,
      severity: 'note',
    });
  return found.map((init) => finding('hosting', init));
}
