// Exports leave out a value by where it was read, so a wrong origin, or a value passed off as our words, is a leak.
import { expect, test } from 'vitest';
import { gatherPage } from '../../lib/engine/gather/page';
import { parsePage } from '../../lib/engine/parse/page';
import { readDeployment } from '../../lib/engine/resolve/compared';
import { checkDeployment } from '../../lib/engine/rules';
import { EXAMPLES } from '../rules/reference';
import { PAGE } from '../support/fixtures';
import { getFileFrom } from '../support/inspect';

const EXAMPLE_TEXT =
  /\.example|\bowl|story|hawk|hero|publsher|contact|menu|aside|letter\b(?! case)|dusk|noon|rinse|diet/i;

async function problemsOf({ tab, ...files }) {
  const tabPage = tab ? { url: PAGE, characterSet: 'UTF-8', outline: parsePage(tab).outline, hidden: [] } : null;
  const gathered = await gatherPage(PAGE, { getFile: getFileFrom(files), tab: tabPage, staging: null });
  return checkDeployment(readDeployment(gathered)).flatMap(({ found }) => [...found]);
}

test('in every failing example, what was read is a value, and names and quotations are in the file they claim', async () => {
  const origins = new Set();
  for (const [id, { failing }] of Object.entries(EXAMPLES)) {
    for (const { message, fix, replacement = '', replacementFrom } of await problemsOf(failing.files)) {
      if (!replacementFrom) expect(replacement, id).not.toMatch(EXAMPLE_TEXT);
      for (const part of [...message, ...fix]) {
        if (!part.from) expect(part.text ?? part, id).not.toMatch(EXAMPLE_TEXT);
        if (part.kind !== 'name' && part.kind !== 'quote') continue;
        origins.add(part.from);
        // A zone's name is tidied, and a tag is shown without its attributes.
        const asWritten = part.text.toLowerCase().replace(/>$|-.*/, '');
        expect(String(failing.files[part.from]).toLowerCase(), id).toContain(asWritten);
      }
    }
  }
  expect([...origins].sort()).toEqual(['exchange', 'page', 'site']);
}, 30_000);
