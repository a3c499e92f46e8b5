import { htmlToMarkdown } from '@mdream/js';
import { HtmlValidate } from 'html-validate';
import Turndown from 'turndown';
import { gfm } from 'turndown-plugin-gfm';
import { describeSize } from '../../lib/engine/words/phrases';
import { PAGE, site } from '../support/fixtures';
import { fetchFrom } from '../support/inspect';
import { ms, printTable, race, ratio } from './measure';

/** A folder is timed as a whole, and generated pages one by one. */
export const setsOf = (pages) => (pages.length > 2 ? [pages] : pages.map((html) => [html]));
export const describeSet = (set) =>
  `${set.length > 1 ? `${set.length} pages, ` : ''}${describeSize(Buffer.byteLength(set.join('')))}`;
export const each = (set, task) => async () => {
  for (const item of set) await task(item);
};

export async function benchLibrary(pages) {
  // As it is shipped: tsx would add a naming call to every closure.
  const { inspect, translate } = await import('../../dist/index.js');
  const validator = new HtmlValidate({ extends: ['html-validate:standard'] });
  const turndown = new Turndown().use(gfm).remove(['script', 'style']);
  const [inspections, translations] = [[], []];
  for (const set of setsOf(pages)) {
    // html-validate gives up on a page that it cannot tokenise, so such a page is left out for both.
    const checkable = set.filter(
      (html) =>
        !validator.validateStringSync(html).results[0]?.messages.some(({ ruleId }) => ruleId === 'parser-error'),
    );
    const fetchers = checkable.map((page) =>
      fetchFrom({ page, site: site(), exchange: translate(page, { url: PAGE }).markdown }),
    );
    const [ours, peer] = await race([
      each(fetchers, (fetch) => inspect(PAGE, { fetch })),
      each(checkable, (html) => validator.validateString(html)),
    ]);
    inspections.push([describeSet(checkable), ms(ours), ms(peer), ratio(peer / ours)]);
    const [written, turned, dreamt] = await race([
      each(set, (html) => translate(html, { url: PAGE })),
      each(set, (html) => turndown.turndown(html)),
      each(set, (html) => htmlToMarkdown(html, { origin: PAGE })),
    ]);
    translations.push([describeSet(set), ms(written), ms(turned), ratio(turned / written), ms(dreamt)]);
  }
  printTable(
    'inspect: page, .ax.md and site file',
    ['Input', 'inspect', 'html-validate, HTML alone', 'Faster by'],
    inspections,
  );
  printTable(
    'translate, parsing included',
    ['Input', 'translate', 'turndown with GFM', 'Faster by', '@mdream/js'],
    translations,
  );
}
