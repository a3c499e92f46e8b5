// Random markup with a unique token in every piece of text, for tests that follow where each one goes.
import fc from 'fast-check';
import { parse } from 'parse5';
import { CONTAINER_TAGS } from '../../lib/engine/ames/containers';

export const TOKEN = /zq\d+qz/g;
export const tuples = fc.constantFrom('1/1/1/1', '1/1/1/1', '1/1/0/0', '1/0/0/0', '0/1/0/1', '0/0/0/0');
export const isWithin = (policy, limit) => [0, 2, 4, 6].every((at) => policy[at] <= limit[at]);
export const stricter = (a, b) => [0, 2, 4, 6].map((at) => Math.min(a[at], b[at])).join('/');

const SHAPES = [
  '<p@>#</p>',
  '<h2@>#</h2>',
  '<pre@>#</pre>',
  '<ul><li@>#</li></ul>',
  '<blockquote@>#</blockquote>',
  '<a href="/x"@>#</a>',
  '<table><tr><th>TEXT</th><th>TEXT</th></tr><tr@><td rowspan="2">#</td><td>TEXT</td></tr><tr><td>TEXT</td></tr></table>',
  '<table><tr><td rowspan="2"@>TEXT</td><td>TEXT</td></tr><tr><form><td>#</td></form></tr></table>',
  '<math><mi>x</mi><mtext@>TEXT</mtext></math>',
  '<span class="katex"><math><mtext>#</mtext></math></span>',
  '<div role="tablist"@><button role="tab">TEXT</button></div><div role="tabpanel">#</div>',
  '<div><span class="language"@>TEXT</span><pre>#</pre></div>',
  '<img src="/a.png" alt="TEXT"@>',
];

/** `containers` are the start tags to draw from, and `marks` what any other element may be given. */
export function plantedMarkup(containers, marks) {
  const { content } = fc.letrec((tie) => ({
    content: fc.array(tie('node'), { minLength: 1, maxLength: 3 }).map((nodes) => nodes.join('')),
    node: fc.oneof(
      { maxDepth: 4, depthSize: 'medium' },
      fc.constant('TEXT'),
      fc.tuple(containers, tie('content')).map(([tag, inside]) => `${tag}${inside}</${/\w+/.exec(tag)[0]}>`),
      fc.tuple(containers, tie('content')).map(([tag, inside]) => `${tag}${inside}</${/\w+/.exec(tag)[0]}>`),
      fc
        .tuple(fc.constantFrom(...SHAPES), marks, tie('content'))
        .map(([shape, mark, inside]) => shape.replace('@', mark).replace('#', inside)),
    ),
  }));
  return content;
}

export function plant(html, counter = { next: 0 }) {
  return html.replaceAll('TEXT', () => ` zq${counter.next++}qz `);
}

/** For each token, the elements around it in the tree that a browser builds, the outermost first. */
export function placesOf(html) {
  const places = new Map();
  function visit(node, around) {
    const attrs = Object.fromEntries((node.attrs ?? []).map(({ name, value }) => [name, value]));
    const path = node.tagName ? [...around, { attrs, isContainer: CONTAINER_TAGS.has(node.tagName) }] : around;
    for (const token of `${node.value ?? ''} ${attrs.alt ?? ''}`.match(TOKEN) ?? []) places.set(token, path);
    for (const child of node.childNodes ?? []) visit(child, path);
  }
  visit(parse(html), []);
  return places;
}
