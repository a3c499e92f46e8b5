import { describe, expect, test } from 'vitest';
import { RULE_GROUPS } from '../../lib/engine/rules';
import { EXAMPLES, ruleReference } from '../rules/reference';
import { REQUIREMENTS } from '../rules/requirements';
import { faultsOf, inspectFiles } from '../support/inspect';

const rules = Object.values(RULE_GROUPS).flat();

describe.each(rules)('$id', ({ id, severity }) => {
  test('its failing example gives one finding, and no fault beside it', async () => {
    const { failing, also } = EXAMPLES[id];
    const report = await inspectFiles(failing.files);
    expect(report.findings.filter(({ rule }) => rule === id).map((finding) => finding.severity)).toEqual([severity]);
    expect(faultsOf(report).filter((rule) => rule !== id)).toEqual(also);
  });

  test('its passing example is clean', async () => {
    const report = await inspectFiles(EXAMPLES[id].passing.files);
    expect(report.findings.map(({ rule }) => rule)).not.toContain(id);
    expect(faultsOf(report)).toEqual([]);
  });
});

test('every rule has one id, an example and a requirement', () => {
  const ids = rules.map(({ id }) => id).sort();
  expect(Object.keys(EXAMPLES).sort()).toEqual(ids);
  expect([...new Set(REQUIREMENTS.flatMap(([, , names]) => names.split(' ')))].sort()).toEqual(ids);
});

test('the rule reference is up to date (npm run docs rewrites it)', async () => {
  await expect(await ruleReference()).toMatchFileSnapshot('../../docs/rules.md');
});
