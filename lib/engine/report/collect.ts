import { selectorOf } from '../parse/page';
import type { FindingFile, Problem, RuleResult } from '../rules/rule';
import type { Span } from '../text/lines';
import { lineIndex, type Position } from '../text/lines';
import { clip } from '../text/strings';
import { toText } from '../words/message';
import type { Excerpt, Finding, Place } from './finding';
import { sortFindings } from './grouping';

/** Past this many different causes, a rule's last finding stands for all the rest. */
const MAX_FINDINGS_PER_RULE = 25;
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

function excerptOf(text: string, { start, end }: Span): Excerpt {
  const lead = text.slice(Math.max(0, start - CONTEXT_LENGTH), start);
  const lineBreak = Math.max(lead.lastIndexOf('\n'), lead.lastIndexOf('\r'));
  const fault = text.slice(start, Math.min(end, start + FAULT_LENGTH + 1)).replace(/\s*[\r\n]\s*/g, ' ');
  const [tail = '', nextLine] = text.slice(end, end + CONTEXT_LENGTH).split(/[\r\n]/);
  const isCut = end - start > FAULT_LENGTH;
  return {
    before:
      `${lineBreak < 0 && start > CONTEXT_LENGTH ? '…' : ''}${lead.slice(lineBreak + 1).trimStart()}`.toWellFormed(),
    fault: clip(fault, FAULT_LENGTH),
    after: isCut
      ? ''
      : `${tail}${nextLine === undefined && end + CONTEXT_LENGTH < text.length ? '…' : ''}`.toWellFormed(),
  };
}

/** A finding that stands for several causes must not give one cause's words or replacement for them all. */
function generalise(finding: Finding): void {
  finding.message = 'More places break this rule, for different reasons.';
  finding.fix = 'Fix the other findings of this rule, then inspect the page again to see these in full.';
  delete finding.replacement;
}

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
    let last: Finding | undefined;
    for (const problem of problems) {
      const { replacement, zone = -1, file = rule.file, section = rule.section, widens = rule.widens } = problem;
      const message = toText([problem.message].flat());
      const fix = toText([problem.fix].flat());
      if (zone >= 0 && severity !== 'note') faultyZones.add(zone);
      const cause = `${message}\n${replacement}`;
      const known = byCause.get(cause) ?? (byCause.size < MAX_FINDINGS_PER_RULE ? undefined : last);
      if (known) {
        if (!byCause.has(cause)) generalise(known);
        known.count++;
        if (widens && usesAmes) known.widens = true;
        if (known.repeats.length < MAX_REPEATS) known.repeats.push(placeOf(problem, file));
        continue;
      }
      last = {
        rule: rule.id,
        title: rule.title,
        severity,
        section,
        file,
        message,
        fix,
        ...(replacement !== undefined && { replacement }),
        ...(widens && usesAmes && { widens }),
        ...placeOf(problem, file),
        count: 1,
        repeats: [],
      };
      byCause.set(cause, last);
      findings.push(last);
    }
  }
  return { findings: sortFindings(findings), faultyZones };
}
