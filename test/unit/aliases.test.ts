import { expect, test, vi } from 'vitest';
import { parseBody } from '../../lib/engine/parse/body';

vi.mock('../../lib/bundling/named-reference', () => ({ decodeNamedCharacterReference: () => 'ours' }));

test('the unit tests run micromark with the table of named references that ships', () => {
  expect(parseBody('A &nosuchname; B', 0).blocks[0].text).toBe('A ours B');
});
