import type { ReactNode } from 'react';
import { permits, type Tuple, tupleOf, USES, type Use } from '../../../lib/engine/ames/policy';
import { labelOfUse, USE_WORDS } from '../../../lib/engine/words/uses';
import { hasValidTerms, type PolicyChoice } from '../../../lib/engine/write/draft';
import { Checkbox, Choices, TextField } from '../../ui/fields';

interface SwitchesProps {
  /** Whose uses these are, such as "this page". */
  subject: string;
  tuple: Tuple;
  explained?: boolean;
  onChange(tuple: Tuple): void;
}

export function UseSwitches({ subject, tuple, explained = false, onChange }: SwitchesProps): ReactNode {
  const set = (changed: Use, value: boolean): void =>
    onChange(tupleOf((use) => (use === changed ? value : permits(tuple, use))));
  return (
    <fieldset
      aria-label={`Uses permitted for ${subject}`}
      data-switches={subject}
      className={`grid min-w-0 ${explained ? '' : 'gap-x-2 regular:grid-cols-2'}`}
    >
      {USES.map((use) => (
        <Checkbox
          key={use}
          role="switch"
          name={use}
          label={explained ? labelOfUse(use) : USE_WORDS[use].plain}
          hint={explained ? USE_WORDS[use].meaning : undefined}
          value={permits(tuple, use)}
          onChange={(value) => set(use, value)}
        />
      ))}
    </fieldset>
  );
}

interface PolicyEditorProps extends Pick<SwitchesProps, 'subject' | 'explained'> {
  choice: PolicyChoice;
  onChange(choice: PolicyChoice): void;
}

const KINDS = [
  ['tuple', 'Choose uses'],
  ['custom', 'My own terms'],
] as const;

export function PolicyEditor({ choice, onChange, ...switches }: PolicyEditorProps): ReactNode {
  return (
    <>
      <Choices
        label={`Kind of policy for ${switches.subject}`}
        value={choice.custom ? 'custom' : 'tuple'}
        options={KINDS}
        onChange={(kind) => onChange({ ...choice, custom: kind === 'custom' })}
      />
      {choice.custom ? (
        <TextField
          label="Address of your terms (optional)"
          placeholder="https://example.com/terms"
          value={choice.terms}
          aria-invalid={!hasValidTerms(choice)}
          onChange={(terms) => onChange({ ...choice, terms })}
        />
      ) : (
        <UseSwitches {...switches} tuple={choice.tuple} onChange={(tuple) => onChange({ ...choice, tuple })} />
      )}
    </>
  );
}
