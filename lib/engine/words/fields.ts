import { from, type Message, type Origin, say, type Value } from './message';

/** Such as `media[0].url`. */
export function fieldPath(path: readonly PropertyKey[]): string {
  const steps = path.map((step, index) =>
    typeof step === 'number' ? `[${step}]` : `${index ? '.' : ''}${String(step)}`,
  );
  return steps.join('');
}

export function fieldName(path: readonly PropertyKey[], origin: Origin): Value {
  return from[origin].name(fieldPath(path));
}

/** Completes "FIELD is …". */
export function describeValue(value: unknown, origin: Origin): Message {
  if (value === null || value === undefined || value === '') return say`blank`;
  if (Array.isArray(value)) return say`a list of ${value.length}`;
  if (typeof value === 'object') return say`a block of fields`;
  if (typeof value !== 'string') return say`${from[origin].value(String(value))}, without quotes`;
  if (value.length > 40) return say`text of ${[...value].length} characters`;
  return say`the text ${from[origin].value(JSON.stringify(value))}`;
}
