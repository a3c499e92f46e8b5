import { type ReactNode, useState } from 'react';
import { FILE_NAMES, type Finding, SEVERITIES } from '../../../lib/engine/report/finding';
import { groupByRule } from '../../../lib/engine/report/grouping';
import type { Zone } from '../../../lib/engine/report/report';
import type { FindingFile, Severity } from '../../../lib/engine/rules/kinds';
import { countOf } from '../../../lib/engine/words/phrases';
import type { PanelNavigation } from '../../host/view-props';
import { Choices, Select } from '../../ui/fields';
import { FindingGroupCard } from './FindingGroupCard';

interface FindingListProps {
  findings: Finding[];
  zones: Zone[];
  go?: PanelNavigation;
}

export function FindingList({ findings, zones, go }: FindingListProps): ReactNode {
  const [chosenSeverity, setSeverity] = useState<Severity | 'all'>('all');
  const [chosenFile, setFile] = useState<FindingFile | 'all'>('all');
  const severities = SEVERITIES.filter((severity) => findings.some((finding) => finding.severity === severity));
  const files = [...new Set(findings.map(({ file }) => file))];
  // A filter lapses once all that it selected has been fixed.
  const severity = severities.find((present) => present === chosenSeverity) ?? 'all';
  const file = files.find((present) => present === chosenFile) ?? 'all';
  const shown = findings.filter(
    (finding) => [finding.severity, 'all'].includes(severity) && [finding.file, 'all'].includes(file),
  );
  const tally = (wanted: Severity): string =>
    countOf(findings.filter((finding) => finding.severity === wanted).length, wanted);
  return (
    <div className="grid grid-cols-1 gap-2">
      {findings.length > 1 && (
        <div className="flex flex-wrap items-center justify-between gap-2">
          <Choices
            label="Severity"
            value={severity}
            onChange={setSeverity}
            options={[['all', 'All'], ...severities.map((one) => [one, tally(one)] as const)]}
          />
          {files.length > 1 && (
            <Select
              inline
              label="File"
              value={file}
              onChange={setFile}
              options={[['all', 'All'], ...files.map((one) => [one, FILE_NAMES[one]] as const)]}
            />
          )}
        </div>
      )}
      {groupByRule(shown).map((group) => (
        <FindingGroupCard key={group.first.rule} group={group} zones={zones} go={go} />
      ))}
      {findings.length > 0 && !shown.length && <p className="text-muted">No finding matches these filters.</p>}
    </div>
  );
}
