// The line that overrules one that permits what AMES does not. It only ever takes a grant away, and only from this page.

import type { Use } from '../ames/policy';
import { USES } from '../ames/policy';
import { HEADER } from './evidence';
import { splitPath } from './preferences';
import { RSL_USAGES } from './rsl-terms';
import type { PagePolicies, Statement } from './signals';
import { contradiction } from './signals';

const REFUSING: Record<string, string> = { yes: 'no', y: 'n' };

function correctPreferences({ signal, written, isShared, ownPath }: Statement, wrong: Statement[]): string | undefined {
  if (written === undefined || (isShared && !ownPath)) return undefined;
  const { path: present, preferences } = splitPath(written);
  const path = ownPath ?? present;
  const items = preferences.split(',').flatMap((item) => {
    const pair = item.replace(/;.*|\s/g, '').toLowerCase();
    const [key, answer = ''] = pair.split('=');
    return wrong.some(({ text }) => text === pair) ? `${key}=${REFUSING[answer]}` : item.trim() || [];
  });
  return `${signal}: ${path && `${path} `}${items.join(', ')}`;
}

/** The page's tag comes before `tdmrep.json`. */
function correctReservation({ source }: Statement): string {
  return source === HEADER ? 'tdm-reservation: 1' : '<meta name="tdm-reservation" content="1">';
}

/** A list of permitted usages refuses all others, so each use has to be placed. */
function correctLicence({ offers, isShared }: Statement, all: Statement[], wanted: PagePolicies): string | undefined {
  if (offers !== 1 || isShared) return undefined;
  const isRefused = (use: Use): boolean =>
    all.some((said) => said.use === use && said.answer === 'no') ||
    contradiction({ use, answer: 'yes' }, wanted) !== null;
  const granted = USES.filter((use) => !isRefused(use));
  if (!granted.length) return '<prohibits type="usage">all</prohibits>';
  // A use that it did not speak of would gain a grant.
  if (granted.some((use) => !all.some((said) => said.use === use))) return undefined;
  const list = (tag: string, uses: Use[]): string =>
    `<${tag} type="usage">${uses.map((use) => RSL_USAGES[use]).join(' ')}</${tag}>`;
  return `${list('permits', granted)}\n${list('prohibits', USES.filter(isRefused))}`;
}

/** Corrects the line that makes a grant, given all that its signal says. Undefined where there is no one right line. */
export function correctedLine(statement: Statement, ofSignal: Statement[], wanted: PagePolicies): string | undefined {
  const all = ofSignal.filter(({ source, written }) => source === statement.source && written === statement.written);
  const wrong = all.filter((other) => other.answer === 'yes' && contradiction(other, wanted));
  if (statement.signal === 'TDMRep') return correctReservation(statement);
  return statement.signal === 'RSL' ? correctLicence(statement, all, wanted) : correctPreferences(statement, wrong);
}
