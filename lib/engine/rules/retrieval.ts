import { SITE_FILE_PATH } from '../ames/policy';
import { hostOf } from '../ames/urls';
import { describeFailure, type FileStatus } from '../gather/file';
import type { Deployment } from '../resolve/deployment';
import { code } from '../words/phrases';
import { explainNotThePage } from './not-the-page';
import type { Rule } from './rule';

function remedy({ failure, status, hostsToGrant }: FileStatus): string {
  if (failure === 'service-worker' && !hostsToGrant.length) return 'Inspect the page in a normal window.';
  if (failure === 'no-access' || failure === 'service-worker') return 'Allow access to that host, then inspect again.';
  if (failure === 'needs-consent') return 'Choose “Fetch it anyway” if a second request is harmless.';
  if (failure === 'not-text') return 'Serve it as UTF-8 text, and name any compression in `Content-Encoding`.';
  if (failure === 'too-large') return 'Make the file smaller.';
  if (failure === 'private-address' || failure === 'not-web') return 'Serve the file from a public http(s) address.';
  if (failure === 'disallowed') return 'Allow it in robots.txt, or tell the audit that the site is yours.';
  if (failure === 'off-site') return 'An audit stays on its site. Open the page and inspect it by itself.';
  if (status === 202) return 'A 202 is usually a bot check. Let anonymous visitors past it.';
  if (status === 206)
    return 'A 206 is only part of a file. Have the server or its cache send all of it, with status 200.';
  if (status === 401 || status === 403)
    return 'Let anonymous visitors read it. On a staging site, choose “Use my sign-in”.';
  return 'Check that it loads for an anonymous visitor, then inspect again.';
}

export const retrievalRules: Rule<Deployment>[] = [
  {
    id: 'page-unreadable',
    title: 'The served page could not be read',
    severity: 'warning',
    section: '6.1',
    file: 'page',
    *check({ pageFile, substitution }) {
      if (substitution && typeof substitution === 'object') {
        const [what, fix] = explainNotThePage(substitution, pageFile);
        yield { message: `${what}, so its permissions are unknown.`, fix };
      } else if (pageFile.failure) {
        yield {
          message: `What agents are served is unknown, because the page could not be fetched: ${describeFailure(pageFile)}.`,
          fix: remedy(pageFile),
        };
      }
    },
  },
  {
    id: 'page-substituted',
    title: 'Agents are served another page',
    severity: 'warning',
    section: '6.1',
    file: 'page',
    *check({ pageFile, substitution }) {
      const answers: Partial<Record<string, string>> = {
        redirect: `is redirected to ${code(pageFile.finalUrl)}`,
        wall: 'gets a different page, which does not declare what this one does: probably a consent or login wall',
        'catch-all': 'gets one and the same page at other addresses too: probably a sign-in page',
      };
      const what = answers[String(substitution)];
      if (!what) return;
      yield {
        message: `${pageFile.signedIn ? 'A second request' : 'An anonymous visitor'} ${what}, so what agents are served is unknown.`,
        fix: 'Serve the declaration to anonymous visitors too. On a staging site, choose “Use my sign-in”.',
      };
    },
  },
  {
    id: 'site-unreadable',
    title: 'The site file could not be read',
    severity: 'warning',
    section: '5.1',
    file: 'site',
    *check({ siteFile }) {
      if (siteFile.state !== 'unknown') return;
      yield { message: `The site’s default is unknown, because ${describeFailure(siteFile)}.`, fix: remedy(siteFile) };
    },
  },
  {
    id: 'site-soft-404',
    title: 'The site file’s address serves something else',
    severity: 'note',
    section: '5.1',
    file: 'site',
    *check({ site, siteFile }) {
      if (site.state !== 'soft-404') return;
      yield {
        message: `\`${SITE_FILE_PATH}\` answers ${siteFile.status} with ${siteFile.size ? 'an HTML page or other content that has no `AMES-` field' : 'an empty file'}, so it counts as absent.`,
        fix: 'Serve a site file there as plain text, or answer 404.',
      };
    },
  },
  {
    id: 'site-redirected',
    title: 'The site file comes from another host',
    severity: 'warning',
    section: '5.1',
    file: 'site',
    *check({ site, siteFile }) {
      if (site.state !== 'redirected') return;
      yield {
        message: `The site file redirects to ${code(site.host)}. A file governs only the host that serves it, so this site has none.`,
        fix: `Serve the file from ${code(hostOf(siteFile.url))} itself, without a redirect.`,
      };
    },
  },
  {
    id: 'site-absent',
    title: 'The site has no default',
    severity: 'note',
    section: '5.1',
    file: 'site',
    *check({ site, served }) {
      const policy = served?.declaration.stated?.policy;
      if (site.state !== 'absent' || !policy || policy === 'custom') return;
      yield {
        message: 'There is no site file, so a page without a valid tag has no AMES declaration.',
        fix: `Publish a default at \`${SITE_FILE_PATH}\`.`,
      };
    },
  },
  {
    id: 'exchange-unreadable',
    title: 'The .ax.md could not be read',
    severity: 'warning',
    section: '6.1',
    file: 'exchange',
    *check({ linked }) {
      if (linked?.file.state !== 'unknown') return;
      yield {
        message: `${code(linked.link.url)} could not be checked, because ${describeFailure(linked.file)}.`,
        fix: remedy(linked.file),
      };
    },
  },
  {
    id: 'exchange-absent',
    title: 'The linked .ax.md is not there',
    severity: 'error',
    section: '6.1',
    file: 'exchange',
    *check({ linked, exchange }) {
      const state = linked?.file.state;
      if (!linked || exchange || (state !== 'absent' && state !== 'found')) return;
      const answer = state === 'absent' ? `answers ${linked.file.status}` : 'serves an HTML page, not Markdown';
      yield {
        message: `The page links ${code(linked.link.url)}, which ${answer}.`,
        fix: 'Publish the file at that address, or correct or remove the link.',
      };
    },
  },
];
