import { CircleAlert, Info, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Severity } from '../../../lib/engine/rules/kinds';
import { TEXT_TONES, type Tone } from '../../ui/tones';

const LOOKS: Record<Severity, [LucideIcon, Tone]> = {
  error: [CircleAlert, 'reserve'],
  warning: [TriangleAlert, 'caution'],
  note: [Info, 'muted'],
};

export function SeverityIcon({ severity }: { severity: Severity }): ReactNode {
  const [Icon, tone] = LOOKS[severity];
  return <Icon size={15} className={`mt-0.5 shrink-0 ${TEXT_TONES[tone]}`} role="img" aria-label={severity} />;
}
