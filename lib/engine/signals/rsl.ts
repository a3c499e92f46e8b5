import { describeFailure } from '../gather/file';
import { LIMITS } from '../parse/limits';
import { type Message, type Origin, say } from '../words/message';
import { addStatement, type Evidence, emptyRow, remark } from './evidence';
import { type LinkedLicence, MAX_LICENCES } from './licences';
import { readTerms } from './rsl-terms';
import type { SignalRow } from './signals';

interface Licence {
  text: string;
  source: string;
  from: Origin;
  /** How a remark about it starts. */
  subject: Message;
}

const INLINE = 'the licence in the page';
const FURTHER = 'further RSL licences';

function markUnread(row: SignalRow, place: string): void {
  if (!row.unread.includes(place)) row.unread.push(place);
}

function readLicence(row: SignalRow, { text, source, from, subject }: Licence, pageUrl: string): void {
  const terms = readTerms(text, pageUrl, from === 'page');
  if (!terms) {
    markUnread(row, source);
    remark(row, say`${subject} is not a well-formed RSL document.`);
    return;
  }
  if (!terms.said.length)
    remark(row, say`${subject} ${terms.offers ? 'states none of the four uses' : 'does not cover this page'}.`);
  const reach = source !== INLINE && { isShared: true };
  for (const said of terms.said) addStatement(row, { ...said, ...reach, source, from, offers: terms.offers });
}

function readLinked(row: SignalRow, linked: LinkedLicence, pageUrl: string): void {
  const { url, file, text, onlyFor } = linked;
  const source = `the licence from ${linked.source}`;
  const subject = say`The licence at ${url} (${linked.source})`;
  if (onlyFor) remark(row, say`${subject} is only for ${onlyFor}.`);
  else if (!file) markUnread(row, FURTHER);
  else if (file.state === 'found') readLicence(row, { text, source, from: url.from, subject }, pageUrl);
  else {
    if (file.state !== 'absent') markUnread(row, source);
    remark(row, say`${subject} was not read: ${describeFailure(file)}.`);
  }
}

/** `pageUrl` is the page's address in production, which is what a licence names. */
export function readRsl(evidence: Evidence, linked: LinkedLicence[], pageUrl: string): SignalRow {
  const row = emptyRow('RSL', evidence, 'page', 'robots');
  const inline = evidence.page?.licences ?? [];
  const inHead = inline.filter((licence) => licence.inHead);
  for (const { text } of inHead.slice(0, MAX_LICENCES)) {
    if (text.length > LIMITS.licence) markUnread(row, INLINE);
    else readLicence(row, { text, source: INLINE, from: 'page', subject: say`The licence in the page` }, pageUrl);
  }
  if (inHead.length > MAX_LICENCES) markUnread(row, FURTHER);
  if (inHead.length < inline.length) remark(row, say`A licence outside {<head>} is only for a part of the page.`);
  for (const licence of linked) readLinked(row, licence, pageUrl);
  return row;
}
