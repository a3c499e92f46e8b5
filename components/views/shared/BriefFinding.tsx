import type { ReactNode } from 'react';
import type { Finding } from '../../../lib/engine/report/finding';
import { describeCount } from '../../../lib/engine/words/phrases';
import { Prose } from '../../ui/Prose';
import { Replacement } from './Replacement';
import { SeverityIcon } from './SeverityIcon';

export function BriefFinding({ finding, count }: { finding: Finding; count: number }): ReactNode {
  const replacement = finding.replacement ?? finding.counterpart?.replacement;
  return (
    <li className="flex gap-2" data-rule={finding.rule}>
      <SeverityIcon severity={finding.severity} />
      <div className="grid min-w-0 flex-1 gap-1">
        <p>
          <Prose message={finding.parts.message} />
          {count > 1 && <span className="text-muted"> ({describeCount(count)} places)</span>}
        </p>
        <p className="text-muted">
          <b className="font-semibold">Fix:</b> <Prose message={finding.parts.fix} />
        </p>
        {replacement && <Replacement text={replacement.trim()} />}
      </div>
    </li>
  );
}
