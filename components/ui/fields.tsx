import type { ComponentProps, ReactNode } from 'react';

interface FieldProps<Value> {
  label: string;
  value: Value;
  onChange(value: NoInfer<Value>): void;
}

type InputProps = Omit<ComponentProps<'input'>, 'value' | 'onChange'>;

export function TextField({ label, value, onChange, ...props }: FieldProps<string> & InputProps): ReactNode {
  return (
    <label className="grid min-w-0 gap-0.5">
      <span className="font-medium text-[12px]">{label}</span>
      <input className="w-full" value={value} onChange={(event) => onChange(event.target.value)} {...props} />
    </label>
  );
}

export function TextArea({ label, value, onChange, rows = 6 }: FieldProps<string> & { rows?: number }): ReactNode {
  return (
    <label className="grid min-w-0 gap-0.5">
      <span className="font-medium text-[12px]">{label}</span>
      <textarea
        className="w-full font-mono text-[12px]"
        rows={rows}
        spellCheck={false}
        value={value}
        onChange={(event) => onChange(event.target.value)}
      />
    </label>
  );
}

interface SelectProps<Value> extends FieldProps<Value> {
  options: readonly (readonly [Value, string])[];
  /** Puts the label beside the control, as in a toolbar. */
  inline?: boolean;
  name?: string;
}

export function Select<Value extends string>({
  label,
  value,
  options,
  onChange,
  inline = false,
  name,
}: SelectProps<Value>): ReactNode {
  return (
    <label className={inline ? 'flex min-w-0 items-center gap-1.5' : 'grid min-w-0 gap-0.5'}>
      <span className="shrink-0 font-medium text-[12px]">{label}</span>
      <select
        name={name}
        className={inline ? 'flex-1' : 'w-full'}
        value={value}
        onChange={(event) => onChange(event.target.value as Value)}
      >
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Checkbox({
  label,
  value,
  onChange,
  hint,
  ...props
}: FieldProps<boolean> & InputProps & { hint?: string }): ReactNode {
  return (
    <label className="flex min-h-6 items-start gap-2 py-0.5">
      <input
        type="checkbox"
        className={`mt-px shrink-0 ${props.role === 'switch' ? '' : 'size-4'}`}
        checked={value}
        onChange={(event) => onChange(event.target.checked)}
        {...props}
      />
      <span className="min-w-0">
        {label}
        {hint && <span className="block text-[12px] text-muted">{hint}</span>}
      </span>
    </label>
  );
}

/** A row of buttons of which one is pressed. */
export function Choices<Value extends string>({
  label,
  value,
  options,
  onChange,
}: Omit<SelectProps<Value>, 'inline' | 'name'>): ReactNode {
  return (
    <fieldset
      aria-label={label}
      className="flex min-w-0 flex-wrap gap-0.5 self-start justify-self-start rounded-lg bg-raised p-0.5"
    >
      {options.map(([option, text]) => (
        <button
          key={option}
          type="button"
          aria-pressed={option === value}
          className="min-h-6 rounded-md border border-transparent px-2 font-medium text-muted aria-pressed:border-edge aria-pressed:bg-page aria-pressed:text-ink"
          onClick={() => onChange(option)}
        >
          {text}
        </button>
      ))}
    </fieldset>
  );
}
