// How a server hands out the files. A folder has no headers, so there nothing is said of types.

import { parseUrl } from '../ames/urls';
import { isMisreadUtf8 } from '../gather/charset';
import type { TextFile } from '../gather/decode';
import { declaredCharset } from '../gather/decode';
import type { Robots } from '../parse/robots';
import type { Deployment } from '../resolve/deployment';
import { barsPage } from '../signals/site-signals';
import { clip } from '../text/strings';
import { code, from, say } from '../words/message';
import type { FindingInit, Rule } from './rule';

/** The right type comes first. Agents read the others as text too. */
const TYPES = { exchange: ['text/markdown', 'text/x-markdown', 'text/plain'], site: ['text/plain'] };
const NAMES = { exchange: 'The .ax.md', site: 'The site file' };

function* checkType({ headers, text, charsetFault }: TextFile, kind: keyof typeof TYPES): Generator<FindingInit> {
  const type = headers['content-type']
    ?.replace(/[;,].*/s, '')
    .trim()
    .toLowerCase();
  if (!type) return;
  const name = NAMES[kind];
  const fix = say`Have the server send it with ${code(`Content-Type: ${TYPES[kind][0]}; charset=utf-8`)}.`;
  if (!TYPES[kind].includes(type)) {
    yield { message: say`${name} is served as ${from[kind].value(type)}, so agents may refuse it or misread it.`, fix };
    return;
  }
  // A charset fault has a rule of its own, and text in ASCII reads the same in any usual charset.
  if (charsetFault || !/\P{ASCII}/u.test(text)) return;
  const charset = declaredCharset(headers);
  if (!charset) {
    const message = say`${name} is served with no charset, so a reader that does not assume UTF-8 garbles its characters outside ASCII.`;
    yield { message, fix, severity: 'note' };
  } else if (kind === 'site' && charset !== 'utf-8' && isMisreadUtf8(text)) {
    const message = say`${name} is saved as UTF-8 but read as ${from.site.value(charset)}, so agents get garbled characters.`;
    yield { message, fix };
  }
}

export const typeRules: Rule<Deployment>[] = [
  {
    id: 'site-type',
    title: 'The site file is served with the wrong type or charset',
    severity: 'warning',
    section: '5.1',
    file: 'site',
    check: ({ site, siteFile }) => (site.content ? checkType(siteFile, 'site') : []),
  },
  {
    id: 'exchange-type',
    title: 'The .ax.md is served with the wrong type, or with no charset',
    severity: 'warning',
    section: '6.1',
    file: 'exchange',
    check: ({ exchange, exchangeFile }) => (exchange && exchangeFile ? checkType(exchangeFile, 'exchange') : []),
  },
];

export interface AccessContext {
  robots: Robots;
  url: string;
  exchangeUrl: string;
}

export const accessRules: Rule<AccessContext>[] = [
  {
    id: 'exchange-barred',
    title: 'robots.txt bars the .ax.md, but not its page',
    severity: 'warning',
    section: '6.1',
    file: 'signals',
    *check({ robots, url, exchangeUrl }) {
      // A robots.txt speaks only for its own origin.
      if (parseUrl(exchangeUrl)?.origin !== new URL(url).origin || barsPage(robots, url)) return;
      // To bar it to a named crawler is a choice, and the only way to keep it out of search on some hosts.
      const { allowed, rule } = robots.access(exchangeUrl, '*');
      if (allowed || !rule) return;
      yield {
        message: say`robots.txt says ${from.signals.value(clip(rule.text, 120))}, so agents that obey it may fetch the page but not its .ax.md.`,
        fix: say`Narrow that line so that it leaves out the .ax.md. To keep the file out of search results, serve it with {X-Robots-Tag: noindex}.`,
      };
    },
  },
];
