import { describeFailure } from '../gather/file';
import type { HtmlElement } from '../parse/html';
import { SelectorError } from '../parse/select';
import { code, type Message, say } from '../words/message';
import { readEarlier } from '../write/earlier';
import { settingsFor } from '../write/settings';
import { checkRules, RulesError } from '../write/site-rules';
import { describeWidening, type Widening } from '../write/widening';
import { type Doubt, type Doubts, doubtsLeft } from './doubts';
import { isInside } from './hidden-text';
import { describeMatches, findAll, type Matches } from './matches';
import { filesOf, type PageFiles, type Setting } from './page-files';
import { addressOf, parseServed, type Served, siteFileText, type Written, writeServed } from './served';
import type { KeptRules } from './sites';
import { omittedIn } from './start';

export interface Job extends Setting {
  served: Served;
  /** As the user has them, which may be unfinished. */
  rules: KeptRules;
  /** The selectors of hidden text. */
  hidden?: string[];
  /** The text that may be hidden and has no selector. */
  doubts?: Doubt[];
  /** Those of `proposals` whose text the user wants published. */
  declined?: string[];
  /** Whether scripts change the main content. The rules have the last word. */
  isDynamic?: boolean;
  /** The `key` of the widenings that the user confirmed. */
  confirmed?: string | null;
}

export interface Widenings {
  messages: Message[];
  /** It stands for these widenings under these rules. */
  key: string;
}

export interface Created {
  /** By selector. Null for a text that is no selector. */
  matches: Map<string, Matches | null>;
  /** What is wrong with the rules, a line for each field. */
  faults: string[];
  /** Null while the rules have faults, or await a confirmation: they permit more than is live, or come from one page. */
  config: string | null;
  widenings: Widenings | null;
  /** Selectors of text that is hidden, or that the live `.ax.md` leaves out, and that no rule omits. Null where no text is published. */
  proposals: string[] | null;
  /** Those of the job's doubts that are still published. */
  doubts: Doubts[];
  /** Why there are no files, where the rules are not at fault. */
  obstacle: Message | null;
  files: PageFiles | null;
}

const NOTHING: Created = {
  matches: new Map(),
  faults: [],
  config: null,
  widenings: null,
  proposals: null,
  doubts: [],
  obstacle: null,
  files: null,
};

function obstacleTo({ files }: Served, { settings, result }: Written): Message | null {
  if (settings.publish === 'skip') return say`The rules skip this page, so nothing is written for it.`;
  const risk = 'Writing over it could lose a restriction or something written by hand.';
  if (files.exchange?.state === 'unknown')
    return say`The present .ax.md could not be read, because ${describeFailure(files.exchange)}. ${risk} Make it readable first.`;
  if (result.isEarlierUnreadable)
    return say`The manifest of the present .ax.md could not be read. ${risk} Fix it first, or take the file down.`;
  return null;
}

function describe(widening: Widening, served: Served): Message {
  if (widening.source !== 'site' || siteFileText(served) !== null) return describeWidening(widening);
  return say`The site file could not be read, and may permit less than the rules’ ${code(widening.wanted)}.`;
}

function unomitted(candidates: string[], omit: string[], found: Map<string, HtmlElement[]>): string[] {
  const omitted = new Set(omit.flatMap((selector) => found.get(selector) ?? []));
  return candidates.filter((selector) => found.get(selector)?.some((node) => !isInside(node, omitted)));
}

function create(job: Job, soFar: Created): Created {
  const { served, hidden = [], declined = [] } = job;
  const page = parseServed(served);
  const settings = settingsFor(job.rules, addressOf(served, page));
  const candidates = [...new Set([...omittedIn(readEarlier(served.sources.exchange)), ...hidden])];
  const selectors = [job.rules, settings].flatMap(({ content, zones = [], omit = [] }) => [
    content ?? '',
    ...zones.map(({ select }) => select),
    ...omit,
  ]);
  const found = findAll(page, [...selectors, ...candidates]);
  soFar.matches = new Map([...selectors.map((text) => [text, null] as const), ...describeMatches(page, found)]);

  const { startedFrom, ...fields } = job.rules;
  const rules = checkRules(fields);
  const proposals = unomitted(candidates, settings.omit, found);
  const omit = proposals.filter((selector) => !declined.includes(selector));
  const omitted = [...settings.omit, ...omit].flatMap((selector) => found.get(selector) ?? []);
  const doubts = doubtsLeft(page.document, job.doubts ?? [], new Set(omitted));
  const forPage = job.isDynamic ? { ...rules, dynamicDom: rules.dynamicDom ?? true } : rules;
  const held = writeServed(served, forPage, { page, omit });
  // Only a run that widens knows all that it would widen.
  const wide = held.widenings.length ? writeServed(served, forPage, { omit, widen: true }) : null;
  const key = JSON.stringify([wide?.widenings, rules]);
  const isConfirmed = job.confirmed === key;
  const written = wide && isConfirmed ? wide : held;
  const messages = wide?.widenings.map((widening) => describe(widening, served));
  const obstacle = obstacleTo(served, written);
  const isTranslated = !obstacle && written.result.publish === 'translation' && !served.files.page.signedIn;
  return {
    ...soFar,
    config: startedFrom || (wide && !isConfirmed) ? null : `${JSON.stringify(rules, null, 2)}\n`,
    widenings: messages ? { messages, key } : null,
    proposals: isTranslated ? proposals : null,
    doubts: isTranslated ? doubts : [],
    obstacle,
    files: obstacle ? null : filesOf(served, rules, written, job),
  };
}

/** Writes what the rules ask for, applies it to a copy of the page, and inspects the result. */
export function createFiles(job: Job): Created {
  const soFar = { ...NOTHING };
  try {
    return create(job, soFar);
  } catch (error) {
    if (error instanceof RulesError || error instanceof SelectorError)
      return { ...soFar, faults: error.message.split('\n') };
    throw error;
  }
}
