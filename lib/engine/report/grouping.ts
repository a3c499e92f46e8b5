import { countOf } from '../words/phrases';
import { type Finding, SEVERITIES } from './finding';

export interface FindingGroup {
  first: Finding;
  findings: Finding[];
  count: number;
}

/** One group for each rule, in the order of their first findings. */
export function groupByRule(findings: Finding[]): FindingGroup[] {
  const groups = new Map<string, FindingGroup>();
  for (const finding of findings) {
    const group = groups.get(finding.rule) ?? { first: finding, findings: [], count: 0 };
    group.findings.push(finding);
    group.count += finding.count;
    groups.set(finding.rule, group);
  }
  return [...groups.values()];
}

/** Such as "2 errors, 1 note". Empty when there are no findings. */
export function tallyFindings(findings: Finding[]): string {
  return SEVERITIES.map((severity) => ({
    severity,
    count: findings.filter((finding) => finding.severity === severity).length,
  }))
    .filter(({ count }) => count)
    .map(({ severity, count }) => countOf(count, severity))
    .join(', ');
}

/** Faults that let agents do more than the publisher meant come first, then the most severe. */
export function sortFindings<Item extends { severity: Finding['severity']; widens?: boolean | undefined }>(
  findings: Item[],
): Item[] {
  const rank = ({ widens, severity }: Item): number => SEVERITIES.indexOf(severity) + (widens ? 0 : SEVERITIES.length);
  return findings.toSorted((a, b) => rank(a) - rank(b));
}
