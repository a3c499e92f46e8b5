import { code } from './phrases';

export function fieldName(path: readonly PropertyKey[]): string {
  const steps = path.map((step, index) =>
    typeof step === 'number' ? `[${step}]` : `${index ? '.' : ''}${String(step)}`,
  );
  return code(steps.join(''));
}

export function describeValue(value: unknown): string {
  if (value === null || value === undefined || value === '') return 'blank';
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (typeof value === 'object') return 'a block of fields';
  if (typeof value !== 'string') return `the unquoted ${code(String(value))}`;
  return value.length > 40 ? `text of ${[...value].length} characters` : `the text ${code(JSON.stringify(value))}`;
}
