import { type ReactNode, useState } from 'react';
import {
  isTuple,
  NOTHING_GRANTED,
  permits,
  type Tuple,
  tupleOf,
  USES,
  type Use,
} from '../../../lib/engine/ames/policy';
import { readStatement } from '../../../lib/engine/ames/values';
import { labelOfUse, USE_WORDS } from '../../../lib/engine/words/uses';
import { Button } from '../../ui/Button';
import { Checkbox, TextField } from '../../ui/fields';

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
  /** As the config spells it, perhaps with an unfinished address. */
  policy: string;
  onChange(policy: string): void;
}

export function PolicyEditor({ policy, onChange, ...switches }: PolicyEditorProps): ReactNode {
  const [lastTuple, setLastTuple] = useState(NOTHING_GRANTED);
  const tuple = policy.trim();
  function toggleTerms(): void {
    if (isTuple(tuple)) setLastTuple(tuple);
    onChange(isTuple(tuple) ? 'custom' : lastTuple);
  }
  return (
    <>
      {isTuple(tuple) ? (
        <UseSwitches {...switches} tuple={tuple} onChange={onChange} />
      ) : (
        <TextField
          label="Address of your terms (optional)"
          placeholder="https://example.com/terms"
          value={tuple.replace(/^custom\s*/, '')}
          aria-invalid={!readStatement(policy)}
          onChange={(terms) => onChange(`custom ${terms.trim()}`.trim())}
        />
      )}
      <Button look="quiet" className="-ml-1.5 justify-self-start text-[12px]" onClick={toggleTerms}>
        {isTuple(tuple) ? 'Use my own terms instead' : 'Choose uses instead'}
      </Button>
    </>
  );
}
