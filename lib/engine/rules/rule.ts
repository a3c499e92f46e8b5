import type { DiffPart } from '../compare/word-diff';
import type { SourceSpan } from '../parse/page';
import type { Message, Origin } from '../words/message';
import type { FileKind, FindingFile, Severity } from './kinds';

/** The other side of a fault that is between two files. */
export interface CounterpartInit {
  file: FileKind;
  at?: SourceSpan | undefined;
  replacement?: string | undefined;
}

/** What a finding is made from, where it arises: its words, its fix and its place. */
export interface FindingInit {
  message: Message;
  fix: Message;
  /** Takes the place of exactly what `at` spans, which may be nothing. With no `at`, it is a line to use elsewhere. */
  replacement?: string | undefined;
  /** The files that the replacement's text was drawn from. Absent when it is wholly ours. */
  replacementFrom?: Origin[] | undefined;
  at?: SourceSpan | undefined;
  zone?: number | undefined;
  counterpart?: CounterpartInit | undefined;
  diff?: DiffPart[] | undefined;
  /** The file's address, where that is not the one that `file` has for the page. */
  url?: string | undefined;
  /** These replace the rule's own. */
  severity?: Severity;
  file?: FindingFile;
  section?: string | undefined;
  widens?: boolean;
  /** Null where this fix leaves the served HTML as it is. */
  regenerates?: null;
}

export interface RuleInfo {
  id: string;
  title: string;
  severity: Severity;
  section: string;
  file: FindingFile;
  /** Set when breaking the rule lets agents do more than the publisher meant. */
  widens?: boolean;
  /** Whether writing the `.ax.md` again can stand in for the fix, or must follow it because the fix changes the HTML. */
  regenerates?: 'instead' | 'afterwards';
}

export interface Rule<Context> extends RuleInfo {
  check(context: Context): Iterable<FindingInit>;
}

export interface RuleResult {
  rule: RuleInfo;
  found: Iterable<FindingInit>;
}

/** A group of rules has nothing to say when the file that it judges is not there. */
export function apply<Context>(rules: readonly Rule<Context>[], context: Context | null): RuleResult[] {
  return context ? rules.map((rule) => ({ rule, found: rule.check(context) })) : [];
}
