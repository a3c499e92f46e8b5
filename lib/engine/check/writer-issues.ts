// What the writer has to say about a page, as issues.
import type { Container } from '../ames/outline';
import { isTuple, readTuple, widenedUses } from '../ames/policy';
import { locate, type ParsedPage } from '../parse/page';
import { excerptOf } from '../report/collect';
import type { Span } from '../text/lines';
import { code, from, type Message, say } from '../words/message';
import type { Caution } from '../write/cautions';
import type { WrittenPage } from '../write/page';
import { describeWidening, type Widening } from '../write/widening';
import { type Issue, issue, type SiteCheck, type Where } from './issue';

/** A start tag of the page, or else the page as a whole. */
export function whereOn(page: ParsedPage, url: string, item: { node: number } | undefined): Where {
  const span: (Span & { node?: ParsedPage['document'] }) | undefined = item && locate(page, item);
  const { startLine: line, startCol: column } = span?.node?.sourceCodeLocation ?? {};
  return { url, line, column, excerpt: span && excerptOf(page.text, span) };
}

export type Purpose = 'check' | 'build' | 'widen';

function waysOut({ scope, source, declared }: Widening): Message {
  if (scope === 'page' && source === 'site')
    return say`If pages should permit more than the site’s default, set {sitePolicy} to ${code(declared)} to say so.`;
  const setting =
    scope === 'site' ? say`{sitePolicy}` : scope === 'page' ? say`an entry of {pages}` : say`a rule in {zones}`;
  return say`To keep it, give ${setting} that policy. To widen it, run {ames build --widen} once.`;
}

export function wideningIssue(widening: Widening, where: Where, purpose: Purpose): Issue {
  const message = describeWidening(widening);
  if (purpose === 'widen') return issue('widened', where, message, say`Nothing, if you meant it.`);
  const isHandWritten = !widening.isRuled && widening.source === 'page';
  const rule = isHandWritten ? 'zone-kept' : purpose === 'check' ? 'stricter-than-rules' : 'held-back';
  return issue(rule, where, message, waysOut(widening));
}

const CAUTION_CHECKS: Partial<Record<Caution['kind'], SiteCheck>> = {
  'not-a-container': 'not-a-container',
  empty: 'translation-incomplete',
  'too-large': 'translation-incomplete',
  untitled: 'translation-incomplete',
  policy: 'translation-incomplete',
  'no-container': 'translation-incomplete',
  trailing: 'translation-incomplete',
  formula: 'translation-incomplete',
  streamed: 'translation-incomplete',
  tab: 'translation-incomplete',
};

const CAUTION_FIXES: Partial<Record<SiteCheck, Message>> = {
  'not-a-container': say`Change the selector or the template. Until then, the HTML gives that text the policy around it.`,
  'left-out': say`Change the page, or add its selector to {omit} to say that you know.`,
};

function cautionIssue({ kind, message, line }: Caution, url: string): Issue {
  const rule = CAUTION_CHECKS[kind] ?? 'left-out';
  const fix =
    kind === 'paywall'
      ? say`To publish its text, give it an entry of {pages} with {"publish": "translation"}.`
      : (CAUTION_FIXES[rule] ?? say`Change the page, or give it an entry of {pages} with another {publish}.`);
  return issue(rule, { url, line }, message, fix);
}

/** The containers whose name or policy the writer changes, but for those that only follow the one around them. */
export function changedZones({ outline }: ParsedPage, { containers }: WrittenPage): [Container, Container][] {
  const isReruled = (zone: number): boolean => containers[zone]?.override !== outline.containers[zone]?.override;
  return outline.containers.flatMap((before, zone): [Container, Container][] => {
    const after = containers[zone] ?? before;
    const follows = isReruled(before.parent) && after.override === containers[before.parent]?.override;
    return after.label !== before.label || (isReruled(zone) && !follows) ? [[before, after]] : [];
  });
}

function tightenedZones(page: ParsedPage, written: WrittenPage, url: string): Issue[] {
  return changedZones(page, written).flatMap(([before, after]) => {
    const had = readTuple(before.override);
    const { policy } = written.stated;
    if (!had || after.override !== null || !isTuple(policy) || !widenedUses(policy, had).length) return [];
    const message = say`The ${from.page.name(before.name)} zone said ${code(had)}, and now takes the page’s ${code(policy)}.`;
    return issue(
      'zone-tightened',
      whereOn(page, url, before),
      message,
      say`To keep its policy, add a rule for it to {zones}.`,
    );
  });
}

export function writerIssues(page: ParsedPage, written: WrittenPage, url: string, purpose: Purpose): Issue[] {
  const { containers, metas } = page.outline;
  const widenings = written.widenings.map((widening) => {
    const { scope, source } = widening;
    const tag = typeof scope === 'number' ? containers[scope] : metas.find(({ name }) => name === 'ames-policy');
    const where = source === 'exchange' && written.exchange ? { url: written.exchange.url } : whereOn(page, url, tag);
    return wideningIssue(widening, where, purpose);
  });
  return [
    ...widenings,
    ...(purpose === 'check' ? [] : tightenedZones(page, written, url)),
    ...written.cautions.map((caution) => cautionIssue(caution, url)),
  ];
}
