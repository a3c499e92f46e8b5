import type { Excerpt, Finding, Place } from './finding';
import type { Report, Verdict } from './report';

const OMITTED = '…';
const POLICY = /^`[01](?:\/[01]){3}`$/;

/** Takes credentials and query values out of every URL in a text, relative ones too. */
export function redactUrls(text: string): string {
  return text
    .replace(/(?<=\/\/)[^/\s]*@|(?<=:\/\/)[^/\s]*(?=…)/g, '')
    .replace(/(?<=\?)[^\s"'`<>”]+|(?<=\S#)[\w-]+=[^\s"'`<>”]*/g, (query) =>
      query.replace(/(^|&(?:amp;)?)([^&=]*=)?[^&]*/g, `$1$2${OMITTED}`),
    );
}

function redactExcerpt({ before, fault, after }: Excerpt): Excerpt {
  // An excerpt may start or end in the middle of a URL, where its query can no longer be recognised.
  const inQuery = /\?[^\s"'<>]*$/.test(before) || /^…[^\s"'<>]*$/.test(before);
  return {
    before: before.replace(/^…[^\s"'<>]*/, OMITTED),
    fault: inQuery ? fault.replace(/^[^\s"'<>]+/, OMITTED) : fault,
    after: inQuery || /\?[^\s"'<>]*$/.test(fault) ? after.replace(/^[^\s"'<>)]+/, OMITTED) : after,
  };
}

function withoutText<Located extends Place>({
  excerpt: _excerpt,
  selector: _selector,
  ...place
}: Located): Omit<Located, 'excerpt' | 'selector'> {
  return place;
}

function blankQuotations(text: string): string {
  return text.replace(/“[^”]*”|`[^`]*`/g, (quoted) =>
    POLICY.test(quoted) ? quoted : quoted[0] + OMITTED + quoted.slice(-1),
  );
}

function withoutQuotations({ replacement: _replacement, ...finding }: Finding): Finding {
  return {
    ...withoutText(finding),
    message: blankQuotations(finding.message),
    fix: blankQuotations(finding.fix),
    repeats: finding.repeats.map(withoutText),
  };
}

function withoutSamples<Answer extends Verdict>(verdict: Answer): Answer {
  return { ...verdict, zones: verdict.zones.map((zone) => ({ ...zone, sample: '' })) };
}

function withoutZones(verdict: Verdict): Verdict {
  const uses = Object.entries(verdict.uses).map(([use, answer]) => [use, { ...answer, exceptions: [] }]);
  return { ...verdict, zones: [], uses: Object.fromEntries(uses) };
}

/** Applies `redactUrls` to every string in a value. */
export function redactDeep<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value), (key, item) => {
    if (
      key === 'excerpt' &&
      typeof item?.before === 'string' &&
      typeof item.fault === 'string' &&
      typeof item.after === 'string'
    )
      return redactExcerpt(item);
    return typeof item === 'string' ? redactUrls(item) : item;
  });
}

/** A report that is safe to share: no URL secrets, and no text that only a signed-in visitor was shown. */
export function redactReport(report: Report): Report {
  let safe = report.inBrowser ? { ...report, title: null, inBrowser: withoutZones(report.inBrowser) } : report;
  if (Object.values(report.files).some((file) => file?.signedIn)) {
    safe = { ...withoutSamples(safe), title: null, manifest: null, findings: safe.findings.map(withoutQuotations) };
  }
  return redactDeep(safe);
}
