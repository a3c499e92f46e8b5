import { selectorOf } from '../parse/page';
import type { FindingFile, Problem, RuleResult } from '../rules/rule';
import type { Span } from '../text/lines';
import { lineIndex, type Position } from '../text/lines';
import { clip } from '../text/strings';
import { bounded, keyOf, type Message, say, toText } from '../words/message';
import type { Excerpt, Finding, Place } from './finding';
import { sortFindings } from './grouping';

const MAX_CAUSES_PER_RULE = 25;
const MAX_REPEATS = 20;
const CONTEXT_LENGTH = 40;
const FAULT_LENGTH = 120;

type Texts = Partial<Record<FindingFile, string>>;

export type Locator = (file: FindingFile, offset: number) => Position;

export function locator(sources: Texts): Locator {
  const indexes: Partial<Record<FindingFile, (offset: number) => Position>> = {};
  return (file, offset) => {
    indexes[file] ??= lineIndex(sources[file] ?? '');
    return indexes[file](offset);
  };
}

export function excerptOf(text: string, { start, end }: Span): Excerpt {
  const lead = text.slice(Math.max(0, start - CONTEXT_LENGTH), start);
  const lineBreak = Math.max(lead.lastIndexOf('\n'), lead.lastIndexOf('\r'));
  const fault = text.slice(start, Math.min(end, start + 2 * FAULT_LENGTH + 1)).replace(/\r\n?/g, '\n');
  const line = lead.slice(lineBreak + 1);
  // Several lines stay aligned only if the first keeps its indentation.
  const opening = fault.includes('\n') ? line : line.trimStart();
  const [tail = '', nextLine] = text.slice(end, end + CONTEXT_LENGTH).split(/[\r\n]/);
  const isCut = fault.length > FAULT_LENGTH;
  return {
    before: `${lineBreak < 0 && start > CONTEXT_LENGTH ? '…' : ''}${opening}`.toWellFormed(),
    fault: clip(fault, FAULT_LENGTH),
    after: isCut
      ? ''
      : `${tail}${nextLine === undefined && end + CONTEXT_LENGTH < text.length ? '…' : ''}`.toWellFormed(),
  };
}

function wordsOf(message: Message, fix: Message): Pick<Finding, 'message' | 'fix' | 'parts'> {
  return { message: toText(message), fix: toText(fix), parts: { message, fix } };
}

/** Stands for the causes past the limit, so it has no one cause's words or replacement. */
const FURTHER_CAUSES: Pick<Problem, 'message' | 'fix' | 'replacement' | 'replacementFrom'> = {
  message: say`More places break this rule, for other reasons.`,
  fix: say`Fix the other findings of this rule, then inspect the page again to see these in full.`,
};

export interface Collected {
  findings: Finding[];
  /** Every zone that an error or a warning points at, also past the caps. */
  faultyZones: Set<number>;
}

/** A page that does not use AMES has nothing to get wrong, so all that is said of it is a note. */
export function collectFindings(
  results: RuleResult[],
  sources: Texts,
  usesAmes: boolean,
  positionOf = locator(sources),
): Collected {
  const findings: Finding[] = [];
  const faultyZones = new Set<number>();

  function placeOf({ at, zone = -1 }: Problem, file: FindingFile): Place {
    return {
      ...(at && {
        ...positionOf(file, at.start),
        span: { start: at.start, end: at.end },
        excerpt: excerptOf(sources[file] ?? '', at),
      }),
      ...(at?.node && { selector: selectorOf(at.node) }),
      ...(zone >= 0 && { zone }),
    };
  }

  for (const { rule, problems } of results) {
    const severity = usesAmes ? rule.severity : 'note';
    const byCause = new Map<string, Finding>();
    const causeOf = ({ message, replacement }: Pick<Problem, 'message' | 'replacement'>): string =>
      keyOf([...bounded(message), replacement ?? '']);
    for (const problem of problems) {
      const { zone = -1, file = rule.file, section = rule.section, widens = rule.widens } = problem;
      if (zone >= 0 && severity !== 'note') faultyZones.add(zone);
      const hasRoom = byCause.size < MAX_CAUSES_PER_RULE || byCause.has(causeOf(problem));
      const cause = hasRoom ? problem : FURTHER_CAUSES;
      const { message, replacement, replacementFrom } = cause;
      const { regenerates: when = rule.regenerates } = problem;
      const mustRegenerate = when === 'afterwards' && Boolean(sources.exchange);
      const regenerates = mustRegenerate || when === 'instead';
      const fix = mustRegenerate ? say`${cause.fix} Then make the .ax.md again, to match.` : cause.fix;
      const known = byCause.get(causeOf(cause));
      if (known) {
        known.count++;
        if (widens && usesAmes) known.widens = true;
        if (known.repeats.length < MAX_REPEATS) known.repeats.push(placeOf(problem, file));
        continue;
      }
      const finding: Finding = {
        rule: rule.id,
        title: rule.title,
        severity,
        section,
        file,
        ...wordsOf(bounded(message), bounded(fix)),
        ...(replacement !== undefined && { replacement }),
        ...(replacement !== undefined && replacementFrom && { replacementFrom }),
        ...(widens && usesAmes && { widens }),
        ...(regenerates && { regenerates }),
        ...placeOf(problem, file),
        count: 1,
        repeats: [],
      };
      byCause.set(causeOf(cause), finding);
      findings.push(finding);
    }
  }
  return { findings: sortFindings(findings), faultyZones };
}
