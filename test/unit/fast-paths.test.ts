// The two parsers are driven in faster ways than their own. Both must give what the plain call gives.
import fc from 'fast-check';
import { parse as parseMarkdown, postprocess, preprocess } from 'micromark';
import { gfmTable } from 'micromark-extension-gfm-table';
import { parse } from 'parse5';
import { expect, test } from 'vitest';
import { parseBody } from '../../lib/engine/parse/body';
import { parseHtml } from '../../lib/engine/parse/html';
import { isLocated } from '../../lib/engine/parse/html-tokenizer';
import { tokenizeMarkdown } from '../../lib/engine/parse/markdown-events';
import { marker } from '../support/fixtures';
import { FUZZ_TIMEOUT, seeded } from '../support/random';

const soup = (pieces) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 40, size: 'max' }).map((parts) => parts.join(''));

const HTML = [
  ...'div p b a table tr td select pre svg script style title textarea noscript head body'
    .split(' ')
    .flatMap((tag) => [`<${tag}>`, `</${tag}>`]),
  ...[
    '<div id="',
    '<aB',
    '<meta a="b" c="',
    ' data-ames="',
    '</a-1',
    '<p a="b"a="c" d-e="',
    ' f="',
    '<a href="x y" class=z',
    '"',
    '>',
    '<',
    '</',
    '<!--',
    '-->',
    '&amp;',
    '&amp',
    '&#10;',
    '&',
    'two words',
    '🦉',
    'é',
    ' ',
    '   ',
    '\t',
    '\n',
    '\r\n',
    '\r',
    '\0',
    '\f',
  ],
];

function describeNode(node) {
  const { startLine, startCol, startOffset, attrs } = node.sourceCodeLocation ?? {};
  const start = node.tagName
    ? [startLine, startCol, Object.entries(attrs ?? {}).filter(([name]) => isLocated(node.tagName, name))]
    : [];
  return [node.nodeName, node.attrs, node.value, node.data, startOffset, ...start, node.childNodes?.map(describeNode)];
}

test('the run tokenizer builds parse5’s own tree, at the same positions', { timeout: FUZZ_TIMEOUT }, () => {
  // Past 64 kB the tokenizer starts dropping what it has read.
  const padding = fc.oneof(
    { weight: 30, arbitrary: fc.constant('') },
    fc.constant('<p title="a b">Some text</p>\n'.repeat(2260)),
  );
  fc.assert(
    fc.property(padding, soup(HTML), (lead, html) => {
      expect(JSON.stringify(describeNode(parseHtml(lead + html, true).document))).toBe(
        JSON.stringify(describeNode(parse(lead + html, { sourceCodeLocationInfo: true }))),
      );
    }),
    seeded(1500),
  );
});

const MARKDOWN = [
  ...[
    '\n',
    '\n',
    '\n\n',
    '\n\n',
    '\r\n',
    ' ',
    '  ',
    '    ',
    '\t',
    '\n- ',
    '\n1. ',
    '\n> ',
    '\n# ',
    '\n```',
    '\n~~~',
    '\n---',
    '\n===',
    '\n| - |',
    '\n|-|-|',
    '|',
    '#',
    '!',
    '*',
    '\\',
    '`',
    '"',
    "'",
    '(',
    ')',
    '[',
    ']',
    ':',
  ],
  ...[
    'word',
    'two words',
    'é!',
    '12',
    '](https://a.example/b?c=d&e)',
    '[a b](c "d e")',
    '![a](b)',
    '<div>',
    '<!--',
    '-->',
    '<a@b.example>',
    '&amp;',
    `\n${marker('div')}`,
    `\n${marker('a | 1/0/0/0')}\n`,
    `\n${marker('a | 1/x/0')}\n`,
    `\n${marker('div')}\n`,
    '[a b](/c)',
    ']("a")',
    'a (b',
    '\n1. a',
    '\n2. b',
    '\n\n10. c',
    '\n   d',
    '[ref]',
    '[x]',
    '[a][X]',
    '[x]:',
    '\n\n[x]: /url\n',
    '\n> [X]: /url\n',
    '\n```\nfor a in b[x]:\n```\n',
    '\n\n    [x]: /code\n',
    '`[x]: /span`',
  ],
];
const COMPARED = new Set(
  'definition link image resourceDestinationString codeTextData codeFlowValue htmlText htmlFlowData atxHeading setextHeadingText tableHeader tableData paragraph'.split(
    ' ',
  ),
);

/**
 * After indented code and a blank line, micromark applies the rules for interrupting a paragraph, and so misses a list
 * that CommonMark, and a reading by block, find. This tells it that there is nothing to interrupt.
 */
function listsAfterBlankLines(text) {
  const construct = {
    tokenize(_effects, _ok, nok) {
      if (/\n[ \t]*\r?\n$/.test(text.slice(0, this.now().offset))) this.interrupt = false;
      return nok;
    },
  };
  return { document: Object.fromEntries([...'-*+>0123456789'].map((start) => [start.charCodeAt(0), construct])) };
}

test('Markdown read by block and shape gives micromark’s own tokens', { timeout: FUZZ_TIMEOUT }, () => {
  const describe = (text, type, start, end) =>
    `${type} ${text.slice(start, end).trim() && start} ${text.slice(start, end).trim()}`;
  const hasContent = (token) => !/^\w+ {2}$/.test(token);
  fc.assert(
    fc.property(fc.constantFrom('', '', '[ref]: /url\n'), soup(MARKDOWN), (definition, typed) => {
      const text = `${`${definition}[//]: #\n\n${typed}`.trimEnd()}\n`;
      const whole = postprocess(
        parseMarkdown({ extensions: [gfmTable(), listsAfterBlankLines(text), { disable: { null: ['attention'] } }] })
          .document()
          .write(preprocess()(text, undefined, true)),
      );
      const expected = whole
        .filter(([direction, { type }]) => direction === 'enter' && COMPARED.has(type))
        .map(([, { type, start, end }]) => describe(text, type, start.offset, end.offset));
      const actual = [...tokenizeMarkdown(text, { enter: COMPARED, exit: new Set() })].flatMap(({ offset, events }) =>
        events.map(([, { type, start, end }]) => describe(text, type, offset + start, offset + end)),
      );
      expect(actual.filter(hasContent)).toEqual(expected.filter(hasContent));
    }),
    {
      ...seeded(3000),
      examples: [['', '<div>\n> [X]: /url\ntwo words\n```\n- `[x]: /span`\n\n    [x]: /code\n\n2. b']],
    },
  );
});

const LONG_BLOCKS = [
  ...[
    '\n  ',
    '\n   ',
    '\n  - ',
    '\n   2. ',
    '\n2. ',
    '\n* ',
    '\n> - ',
    '\n>   ',
    '\n  ```',
    '\n| a | b |',
    '\n  | - |',
    '  \n',
  ],
  ...[' and more words ', ' [a](https://a.example/) ', ' `code` ', '\\*', '日本語', 'https://a.example/x '],
];

test('Markdown read a few characters at a time gives the body that it gives whole', { timeout: FUZZ_TIMEOUT }, () => {
  const words = (text) => text.replace(/\s+/g, ' ').trim();
  const describe = ({ markers, blocks, links, tables, code, asides }) => ({
    markers,
    links,
    // Only its last window knows that a long paragraph is underlined.
    blocks: [...blocks, ...asides].map(({ text, marker, roles, isTableHeader }) => [
      words(text),
      marker,
      roles.includes('list'),
      isTableHeader,
    ]),
    tables: tables.map(({ columns }) => columns.map((cells) => cells.map(({ text }) => words(text)))),
    code: code.map(({ text, isBlock, start }) => [text.trimEnd(), isBlock, start]),
  });
  fc.assert(
    fc.property(
      soup([...MARKDOWN, ...LONG_BLOCKS, ...LONG_BLOCKS]),
      fc.integer({ min: 12, max: 60 }),
      (text, window) => {
        expect(describe(parseBody(text, 0, window))).toEqual(describe(parseBody(text, 0, 10_000)));
      },
    ),
    {
      ...seeded(3000),
      examples: [
        [` \`code\` \n  | - |\n${marker('div')}|&amp;\`[x]: /span\`\n`, 58],
        ["\n!  \n'\n  | - |`[x]: /span`", 14],
        ['\n\n[x]: /url\n[two words<!--](https://a.example/b?c=d&e) `code` -->', 15],
        [`https://a.example/x <!--\n${marker('div')}--> [a](https://a.example/) \n>   `, 14],
        [`\n${marker('a | 1/0/0/0')}\n(](https://a.example/b?c=d&e)\n---\n${marker('a | 1/x/0')}\n`, 12],
        ['\n```\nfor a in b[x]:\n```\n[a b](c "d e")\n```\n  \n  \n   ', 49],
      ],
    },
  );
});
