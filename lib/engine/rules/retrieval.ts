import { SITE_FILE_PATH } from '../ames/policy';
import { hostOf } from '../ames/urls';
import { describeFailure } from '../gather/file';
import type { Deployment } from '../resolve/deployment';
import { code, from, type Message, say } from '../words/message';
import { explainNotThePage } from './not-the-page';
import { DROPPED_SITE_FILE, remedy } from './remedy';
import type { Rule } from './rule';

export const retrievalRules: Rule<Deployment>[] = [
  {
    id: 'page-unreadable',
    title: 'The page that agents get could not be read',
    severity: 'warning',
    section: '6.1',
    file: 'page',
    *check({ pageFile, substitution }) {
      if (substitution && typeof substitution === 'object') {
        const [what, fix] = explainNotThePage(substitution, pageFile);
        yield { message: say`${what}, so its permissions are unknown.`, fix };
      } else if (pageFile.failure) {
        yield {
          message: say`The page that agents get is unknown, because ${describeFailure(pageFile)}.`,
          fix: remedy(pageFile),
        };
      }
    },
  },
  {
    id: 'page-substituted',
    title: 'Agents get another page',
    severity: 'warning',
    section: '6.1',
    file: 'page',
    *check({ pageFile, substitution }) {
      const answers: Partial<Record<string, Message>> = {
        redirect: say`is redirected to ${from.page.url(pageFile.finalUrl)}`,
        wall: say`gets a different page without this one’s policy, probably a consent or sign-in page`,
        'catch-all': say`gets the same page here as at other addresses, probably a sign-in page`,
      };
      const what = answers[String(substitution)];
      if (!what) return;
      yield {
        message: say`${pageFile.signedIn ? 'A second request' : 'A visitor who is not signed in'} ${what}, so what agents may do is unknown.`,
        fix: say`Serve the policy to visitors who are not signed in too.`,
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
      yield {
        message: say`The site’s default is unknown, because ${describeFailure(siteFile)}.`,
        fix: remedy(siteFile),
      };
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
      const content = siteFile.size ? say`an HTML page or other content that has no {AMES-} field` : 'an empty file';
      yield {
        message: say`${code(SITE_FILE_PATH)} answers ${String(siteFile.status)} with ${content}, so the site has no default.`,
        fix: say`Serve a site file there as plain text, or answer 404. ${DROPPED_SITE_FILE}`,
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
        message: say`The site file redirects to ${from.site.value(site.host)}. It counts only for the host that serves it, so this site has no default.`,
        fix: say`Serve the file from ${from.site.value(hostOf(siteFile.url))} itself, without a redirect.`,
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
        message: say`There is no site file (ames-ai.txt), so any page without a valid policy tag has no AMES declaration.`,
        fix: say`Publish the site’s default at ${code(SITE_FILE_PATH)}. ${DROPPED_SITE_FILE}`,
      };
    },
  },
  {
    id: 'exchange-unreadable',
    title: 'The .ax.md could not be read',
    severity: 'warning',
    section: '6.1',
    file: 'exchange',
    *check({ exchangeFile }) {
      if (exchangeFile?.state !== 'unknown') return;
      yield {
        message: say`${from.page.url(exchangeFile.link.url)} could not be checked, because ${describeFailure(exchangeFile)}.`,
        fix: remedy(exchangeFile),
      };
    },
  },
  {
    id: 'exchange-absent',
    title: 'The linked .ax.md is not there',
    severity: 'error',
    section: '6.1',
    file: 'exchange',
    regenerates: 'instead',
    *check({ exchangeFile, exchange }) {
      const state = exchangeFile?.state;
      if (!exchangeFile || exchange || (state !== 'absent' && state !== 'found')) return;
      const answer = state === 'absent' ? `answers ${exchangeFile.status}` : 'serves an HTML page, not Markdown';
      yield {
        message: say`The page links to ${from.page.url(exchangeFile.link.url)}, which ${answer}.`,
        fix: say`Publish the file at that address, or correct or remove the link.`,
      };
    },
  },
];
