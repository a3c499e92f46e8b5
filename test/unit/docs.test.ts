import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as library from '../../lib';
import { ARTICLE, page } from '../support/fixtures';
import { fetchFrom } from '../support/inspect';

test('the examples in docs/library.md give what they say', async () => {
  const blocks = [...readFileSync('docs/library.md', 'utf8').matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code);
  const source = blocks.join('').replace(/^(.+); \/\/ → (.+)$/gm, 'expect($1).toEqual($2);');
  const fetch = fetchFrom({
    page: page({ body: `${ARTICLE}<aside data-ames="comments" data-ames-policy="1/0/0/0">Text</aside>` }),
  });
  const scope = { ...library, fetch, expect };
  expect.assertions(blocks.join('').split('// →').length - 1);
  await new Function(...Object.keys(scope), `return (async () => {${source}})()`)(...Object.values(scope));
});
