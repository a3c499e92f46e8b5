const SECONDS_IN: [unit: RegExp, seconds: number][] = [
  [/^(?:s|secs?|seconds?)?$/, 1],
  [/^(?:mins?|minutes?)$/, 60],
  [/^(?:h|hrs?|hours?)$/, 3600],
  [/^(?:d|days?)$/, 86_400],
  [/^(?:w|weeks?)$/, 604_800],
];

/** A retention as a person types it, in seconds. Months and years have no one length, so they are not read. */
export function typedRetention(text: string): number | 'indefinite' | undefined {
  const typed = text.trim().toLowerCase();
  if (typed === 'indefinite') return typed;
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?)\s*([a-z]*)$/.exec(typed) ?? [];
  const seconds = SECONDS_IN.find(([pattern]) => pattern.test(unit))?.[1];
  return amount && seconds ? Number(amount) * seconds : undefined;
}
