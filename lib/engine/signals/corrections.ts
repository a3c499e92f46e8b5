// The line to write in place of one that contradicts AMES. It changes only what contradicts.

import { type Policy, permits, USES, type Use } from '../ames/policy';
import { HEADER, META_TAG } from './evidence';
import { splitPath } from './preferences';
import { RSL_USAGES } from './rsl-terms';
import { contradiction, type PagePolicies, type Statement } from './signals';

export interface Wanted extends PagePolicies {
  /** The site file's policy, which the site's other pages may follow. */
  site: Policy;
}

const FOR_ONE_CRAWLER = /^\s*(?!max-|unavailable_after)[\w-]+\s*:/i;
const OPPOSITES: Record<string, string> = { yes: 'no', no: 'yes', y: 'n', n: 'y' };

/** A file that speaks for many pages must not be made to grant what the site file does not. */
function mayGrant({ use, from }: Pick<Statement, 'use' | 'from'>, wanted: Wanted): boolean {
  const suitsOtherPages = from === 'page' || wanted.site === 'none' || permits(wanted.site, use);
  return suitsOtherPages && !contradiction({ use, answer: 'yes' }, wanted);
}

function correctPreferences({ signal, written }: Statement, wrong: Statement[], wanted: Wanted): string | undefined {
  if (written === undefined) return undefined;
  const { path, preferences } = splitPath(written);
  const items = preferences.split(',').flatMap((item) => {
    const pair = item.replace(/;.*|\s/g, '').toLowerCase();
    const statement = wrong.find(({ text }) => text === pair);
    if (!statement) return item.trim() || [];
    const [key, answer = ''] = pair.split('=');
    const canTurn = answer in OPPOSITES && (statement.answer === 'yes' || mayGrant(statement, wanted));
    return canTurn ? `${key}=${OPPOSITES[answer]}` : [];
  });
  return items.length ? `${signal}: ${path && `${path} `}${items.join(', ')}` : '';
}

function correctDirectives({ source, written }: Statement, wrong: Statement[]): string | undefined {
  if (written === undefined || /["&<>]/.test(written)) return undefined;
  const corrected = (word: string): string | string[] => {
    if (!wrong.some(({ text }) => text === word.toLowerCase())) return word;
    return word.toLowerCase() === 'none' ? 'nofollow' : [];
  };
  const parts = written
    .split(',')
    .map((part) =>
      FOR_ONE_CRAWLER.test(part)
        ? part.trim()
        : part
            .trim()
            .split(/[\s;]+/)
            .flatMap(corrected)
            .join(' '),
    )
    .filter(Boolean);
  if (!parts.length) return '';
  const value = parts.join(', ');
  return source === META_TAG ? `<meta name="robots" content="${value}">` : `X-Robots-Tag: ${value}`;
}

function correctReservation(statement: Statement, wanted: Wanted): string | undefined {
  if (statement.answer === 'no' && !mayGrant(statement, wanted)) return undefined;
  const value = statement.answer === 'yes' ? 1 : 0;
  if (statement.source === META_TAG) return `<meta name="tdm-reservation" content="${value}">`;
  return statement.source === HEADER ? `tdm-reservation: ${value}` : `"tdm-reservation": ${value}`;
}

/** A list of permitted usages refuses all others, so each use has to be placed. */
function correctLicence({ offers, from }: Statement, all: Statement[], wanted: Wanted): string | undefined {
  if (offers !== 1) return undefined;
  const isGranted = (use: Use): boolean => {
    const said = all.find((statement) => statement.use === use);
    return said && !contradiction(said, wanted) ? said.answer !== 'no' : mayGrant({ use, from }, wanted);
  };
  if (USES.some((use) => !isGranted(use) && contradiction({ use, answer: 'no' }, wanted))) return undefined;
  const list = (tag: string, uses: Use[]): string[] =>
    uses.length ? [`<${tag} type="usage">${uses.map((use) => RSL_USAGES[use]).join(' ')}</${tag}>`] : [];
  const granted = USES.filter(isGranted);
  if (!granted.length) return '<prohibits type="usage">all</prohibits>';
  const refused = USES.filter((use) => !granted.includes(use));
  return [...list('permits', granted), ...list('prohibits', refused)].join('\n');
}

/**
 * Corrects the line that makes a statement, given all that its signal says.
 * Empty where the line should go, and undefined where there is no one right line.
 */
export function correctedLine(statement: Statement, ofSignal: Statement[], wanted: Wanted): string | undefined {
  const all = ofSignal.filter(({ source, written }) => source === statement.source && written === statement.written);
  const wrong = all.filter((other) => contradiction(other, wanted));
  switch (statement.signal) {
    case 'Content-Signal':
    case 'Content-Usage':
      return correctPreferences(statement, wrong, wanted);
    case 'TDMRep':
      return correctReservation(statement, wanted);
    case 'RSL':
      return correctLicence(statement, all, wanted);
    default:
      return correctDirectives(statement, wrong);
  }
}
