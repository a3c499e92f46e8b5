import { expect, test } from 'vitest';
import { applyRules, decide, inspect, parseRules, recheck, siteFileFor, translate } from '../../lib';
import { CONFIG } from '../support/command';
import { PAGE } from '../support/fixtures';
import { summaryRequest } from '../support/requests';

test.each([
  ['url', () => inspect()],
  ['fetch', () => inspect(PAGE, { fetch: null })],
  ['html', () => translate(Buffer.from('<p>'), { url: PAGE })],
  ['url', () => translate('<p>')],
  ['policy', () => translate('<p>', { url: PAGE, policy: [1, 1, 0, 0] })],
  ['includePaywalled', () => translate('<p>', { url: PAGE, includePaywalled: 'false' })],
  ['rules', () => applyRules('<p>', { url: '/' })],
  ['url', () => applyRules('<p>', { rules: CONFIG })],
  ['widen', () => applyRules('<p>', { url: '/', rules: CONFIG, widen: 'no' })],
  ['rules', () => siteFileFor()],
  ['text', () => parseRules(CONFIG)],
  ['sources.now', () => decide(summaryRequest())],
  ['sources.ames', () => decide(summaryRequest(), { now: '2027-01-01', ames: Promise.resolve() })],
  ['decision', () => recheck(undefined, summaryRequest(), { now: '2027-01-01' })],
])('a wrong %s is named (%#)', (name, call) => expect(async () => call()).rejects.toThrow(`\`${name}\` must be`));
