import fc from 'fast-check';
import { micromark } from 'micromark';
import { gfmTable, gfmTableHtml } from 'micromark-extension-gfm-table';
import { parse, parseFragment } from 'parse5';
import { expect, test } from 'vitest';
import { translate } from '../../lib';
import { linkedPage, marker, PAGE } from '../support/fixtures';
import { faultsOf, inspectFiles } from '../support/inspect';
import { FUZZ_TIMEOUT, seeded } from '../support/random';

const PAGE_TUPLE = '1/1/0/0';
const CONTAINERS = ['div', 'section', 'figure', 'aside', 'main'];
const SYNTAX = [
  '*',
  '**',
  '_',
  '`',
  '```',
  '[',
  ']',
  '](x)',
  '!',
  '#',
  '# ',
  '- ',
  '+ ',
  '1. ',
  '2) ',
  '> ',
  '|',
  '| --- |',
  '---',
  '===',
  '~~~',
  '\\',
  '&amp;amp;',
  '&lt;b&gt;',
  '&lt;!--',
  ': ',
  '"',
  '(',
  ' ',
  '\n',
  '\n\n',
  '    ',
  '&#13;',
  '&nbsp;',
  marker('div | 1/1/1/1'),
  '[a]: /b',
];
const WRAPPERS = [
  ...'p h2 blockquote pre code b em s sup span button ul ol li dd dt'
    .split(' ')
    .map((tag) => [`<${tag}>`, `</${tag}>`]),
  ['<a href="/a_(b)|c">', '</a>'],
  ['<span hidden>', '</span>'],
  ['<span class="line-through">', '</span>'],
  ['<table><tr><th>WORD </th></tr><tr><td><pre>', '</pre></td></tr></table>'],
  ['<ol start="7"><li>', '</li></ol>'],
  ['<table><tr><td>WORD </td><td>', '</td></tr></table>'],
  ['<table><tr><th>WORD </th></tr><tr><td>WORD </td><td>', '</td></tr></table>'],
  ['<table><thead><tr><th>', '</th></tr></thead></table>'],
  ...CONTAINERS.flatMap((tag) =>
    ['', ' data-ames-policy="0/0/0/0"', ' data-ames-policy="1/1/1/1"'].map((override) => [
      `<${tag}${override}>`,
      `</${tag}>`,
    ]),
  ),
];

const { content } = fc.letrec((tie) => ({
  content: fc.array(tie('node'), { maxLength: 4 }).map((nodes) => nodes.join('')),
  node: fc.oneof(
    { maxDepth: 6, depthSize: 'large' },
    fc.constant('WORD'),
    fc.constantFrom(...SYNTAX, '<br>', '<hr>', '<img src="/i.png" alt="a]|b">'),
    {
      weight: 3,
      arbitrary: fc
        .tuple(fc.constantFrom(...WRAPPERS), tie('content'))
        .map(([[open, close], inner]) => open + inner + close),
    },
  ),
}));

const pages = content.map((html) => {
  let words = 0;
  return linkedPage(`<article>${html.replaceAll('WORD', () => `w${words++}x`)}</article>`, PAGE_TUPLE);
});

const attribute = (node, name) => node.attrs?.find((found) => found.name === name)?.value;
const wordsIn = (text) => text.match(/w\d+x/g) ?? [];
const isWider = (actual, meant) => [...actual].some((digit, at) => digit > meant[at]);

/** What the HTML says of each word, worked out apart from the code under test. */
function wordsOf(node, own = PAGE_TUPLE, hidden = false) {
  if (node.nodeName === '#text') return wordsIn(node.value).map((word) => ({ word, own, hidden }));
  const tuple = [...CONTAINERS, 'article'].includes(node.nodeName)
    ? (attribute(node, 'data-ames-policy') ?? PAGE_TUPLE)
    : own;
  return (node.childNodes ?? []).flatMap((child) =>
    wordsOf(child, tuple, hidden || attribute(node, 'hidden') !== undefined),
  );
}

/** The tuple that a reader who goes line by line finds each word under. */
function tuplesIn(markdown) {
  const found = new Map();
  let tuple = PAGE_TUPLE;
  for (const line of markdown.split('\n')) {
    const match = /^[\s>*+\d.)-]*\[\/\/\]: # \(ames:zone [a-z-]+(?: \| ([01/]+))?\)$/.exec(line);
    if (match) tuple = match[1] ?? PAGE_TUPLE;
    for (const word of wordsIn(line)) found.set(word, tuple);
  }
  return found;
}

const textOf = (node) => node.value ?? (node.childNodes ?? []).map(textOf).join('');
const rendered = (markdown) =>
  textOf(
    parseFragment(
      micromark(markdown.replace(/^---\n.*?\n---\n/s, ''), {
        allowDangerousHtml: true,
        extensions: [gfmTable()],
        htmlExtensions: [gfmTableHtml()],
      }),
    ),
  );

test('a translation always validates', { timeout: FUZZ_TIMEOUT }, async () => {
  const sourceFaults = ['nothing-inherits', 'trailing-text'];
  await fc.assert(
    fc.asyncProperty(pages, async (page) => {
      const report = await inspectFiles({ page, exchange: translate(page, { url: PAGE }).markdown });
      expect(faultsOf(report).filter((rule) => !sourceFaults.includes(rule))).toEqual([]);
    }),
    seeded(1000),
  );
});

test('it never puts a word under a wider tuple, nor shows a hidden one', { timeout: FUZZ_TIMEOUT }, () => {
  fc.assert(
    fc.property(pages, (page) => {
      const tuples = tuplesIn(translate(page, { url: PAGE }).markdown);
      expect(
        wordsOf(parse(page)).filter(
          ({ word, own, hidden }) => tuples.has(word) && (hidden || isWider(tuples.get(word), own)),
        ),
      ).toEqual([]);
    }),
    seeded(2000),
  );
});

test('it loses no word, except those of a zone that it reports', { timeout: FUZZ_TIMEOUT }, () => {
  fc.assert(
    fc.property(pages, (page) => {
      const { markdown, omissions } = translate(page, { url: PAGE });
      const kept = new Set(wordsIn(rendered(markdown)));
      const lost = wordsOf(parse(page)).filter(({ word, hidden }) => !hidden && !kept.has(word));
      expect(omissions.length ? lost.filter(({ own }) => own === '1/1/1/1') : lost).toEqual([]);
    }),
    seeded(2000),
  );
});

/** What is struck out of code is marked, unless it starts with a diff's own sign. */
function shownText(node, isInCode = false) {
  const inside = (child) => shownText(child, isInCode || ['pre', 'code'].includes(node.nodeName));
  const text = node.value ?? (node.childNodes ?? []).map(inside).join('');
  const isStruck = node.nodeName === 's' || attribute(node, 'class') === 'line-through';
  return isInCode && isStruck && /^(?!-\D)./.test(textOf(node).trim()) ? `[-${text}-]` : text;
}

test('without overrides, a reader sees exactly the page’s characters', { timeout: FUZZ_TIMEOUT }, () => {
  // Left out of the comparison: plain tables add pipes, struck text tildes, and an exponent in code `^(…)`.
  const characters = (text) => text.replace(/[\s|~^()]/g, '');
  fc.assert(
    fc.property(pages, (generated) => {
      const page = generated.replace(/ data-ames-policy="[^"]*"| hidden/g, '');
      const body = parse(page).childNodes[1].childNodes.at(-1);
      expect(characters(rendered(translate(page, { url: PAGE }).markdown))).toBe(characters(shownText(body)));
    }),
    seeded(2000),
  );
});
