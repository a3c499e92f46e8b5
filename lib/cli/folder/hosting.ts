// Where a host is likely to drop the files, or agents will not look for them.
import { SITE_FILE_PATH } from '../../engine/ames/policy';
import { hostOf } from '../../engine/ames/urls';
import { type Issue, issue } from '../../engine/check/issue';
import { isPrivateUrl } from '../../engine/gather/guard';
import { from, say } from '../../engine/words/message';
import { rootOf } from '../../engine/write/addresses';
import type { SiteRules } from '../../engine/write/site-rules';
import type { Folder } from './folder';

export function hostingIssues(
  folder: Folder,
  files: string[],
  { site, sitePolicy }: SiteRules,
  rulesUrl: string,
): Issue[] {
  const issues: Issue[] = [];
  const isOnGitHub = hostOf(site).endsWith('.github.io') || files.includes('/CNAME');
  if (isOnGitHub && !files.includes('/.nojekyll'))
    issues.push(
      issue(
        'hosting',
        { url: folder.urlOf('/.nojekyll') },
        say`Published from a branch, GitHub Pages runs Jekyll, which drops {.well-known} and turns each {.ax.md} into HTML.`,
        say`Add an empty file named {.nojekyll} to the folder.`,
      ),
    );
  const atRoot = new URL(SITE_FILE_PATH, site).href;
  if (sitePolicy && new URL(rootOf(site)).pathname !== '/')
    issues.push({
      ...issue(
        'hosting',
        { url: folder.urlOf(SITE_FILE_PATH) },
        say`Agents read the site file only at ${from.user.url(atRoot)}, which is outside the site’s base path.`,
        say`Copy it there if it should cover the whole host, or remove {sitePolicy}.`,
      ),
    });
  if (isPrivateUrl(site))
    issues.push({
      ...issue(
        'hosting',
        { url: rulesUrl },
        say`{site} is a local or private address, and the files name it.`,
        say`Before you publish, set it to the live site’s.`,
      ),
      severity: 'note',
    });
  return issues;
}
