import { readTuple, USES } from '../ames/policy';
import type { UseAnswers } from '../ames/uses';
import type { FileStatus } from '../gather/file';
import { type Origin, toText } from '../words/message';
import { type Finding, isFileKind, type Place } from './finding';
import { OMITTED, Redactor } from './redactor';
import type { Report, Verdict, Zone } from './report';

/** They say nothing about the visitor. */
const PLAIN_HEADERS = ['content-type', 'age', 'last-modified'];

export function redactorFor({ url, files, manifest }: Report): Redactor {
  const isSignedIn = Object.values(files).some((file) => file?.signedIn);
  const published = isSignedIn ? [] : [manifest?.canonical_url];
  return new Redactor(isSignedIn, [url, files.page.url, files.page.finalUrl], published);
}

function redactFinding(finding: Finding, redactor: Redactor): Finding {
  const origin = isFileKind(finding.file) ? finding.file : 'signals';
  const redactPlace = ({ excerpt, selector }: Place): Place => ({
    excerpt: redactor.hide(origin, excerpt, undefined),
    selector: redactor.hide(origin, selector, undefined),
  });
  const parts = { message: redactor.message(finding.parts.message), fix: redactor.message(finding.parts.fix) };
  const secret = finding.replacementFrom?.find((source) => redactor.isPrivate(source));
  return {
    ...finding,
    ...redactPlace(finding),
    parts,
    message: toText(parts.message),
    fix: toText(parts.fix),
    replacement: secret ? redactor.hide(secret, finding.replacement, undefined) : finding.replacement,
    repeats: finding.repeats.map((place) => ({ ...place, ...redactPlace(place) })),
  };
}

export function withoutZoneNames(uses: UseAnswers): UseAnswers {
  const hidden = USES.map((use) => [use, { ...uses[use], exceptions: uses[use].exceptions.map(() => OMITTED) }]);
  return Object.fromEntries(hidden);
}

function redactVerdict(verdict: Verdict, origin: Origin, redactor: Redactor): Verdict {
  const { uses, terms, zones, disputes } = verdict;
  const redactZone = (zone: Zone): Zone => ({
    ...zone,
    name: redactor.hide(origin, zone.name, zone.named ? OMITTED : zone.name),
    sample: redactor.hide(origin, zone.sample, ''),
    override: redactor.hide(origin, zone.override, zone.override && (readTuple(zone.override) ?? OMITTED)),
  });
  return {
    ...verdict,
    terms: redactor.hide(origin, terms, terms && OMITTED),
    uses: redactor.isPrivate(origin) ? withoutZoneNames(uses) : uses,
    zones: zones.map(redactZone),
    disputes: disputes?.map((dispute) => ({
      ...dispute,
      zone: redactor.hide(dispute.source, dispute.zone, dispute.zone && OMITTED),
    })),
  };
}

function redactHeaders(file: FileStatus, redactor: Redactor): FileStatus {
  const headers = Object.entries(file.headers).map(([name, value]) => [
    name,
    PLAIN_HEADERS.includes(name) ? value : redactor.hide('page', value, OMITTED),
  ]);
  return { ...file, headers: Object.fromEntries(headers) };
}

/** A report that is safe to share. `omitted` says what it lacks. */
export function redactReport(report: Report): Report {
  const redactor = redactorFor(report);
  const { files, inBrowser, signals, discovery, markers } = report;
  const linked = (url: string): string => redactor.hide('page', url, OMITTED);
  const exchange = files.exchange && {
    ...redactHeaders(files.exchange, redactor),
    url: linked(files.exchange.url),
    finalUrl: linked(files.exchange.finalUrl),
  };
  const safe = redactor.everywhere<Report>({
    ...report,
    ...redactVerdict(report, 'page', redactor),
    title: redactor.hide(inBrowser ? 'tab' : 'page', report.title, null),
    inBrowser: inBrowser && redactVerdict(inBrowser, 'tab', redactor),
    files: { page: redactHeaders(files.page, redactor), site: redactHeaders(files.site, redactor), exchange },
    findings: report.findings.map((finding) => redactFinding(finding, redactor)),
    manifest: redactor.hide('exchange', report.manifest, null),
    markers: markers?.map((marker) => ({ ...marker, name: redactor.hide('exchange', marker.name, OMITTED) })) ?? null,
    signals: signals && {
      ...signals,
      rows: signals.rows.map((row) => ({ ...row, remarks: row.remarks.map((remark) => redactor.message(remark)) })),
    },
    discovery: discovery && { ...discovery, url: linked(discovery.url) },
  });
  return redactor.omitted.size ? { ...safe, omitted: [...redactor.omitted] } : safe;
}
