// Renderers give a formula twice: once to look at, and once as TeX or MathML. Only the second says what it means.
import { attribute, type HtmlElement, htmlTree } from '../../parse/html';
import type { Formula, Recogniser } from '../content';
import { classOf, elementsIn, textOf } from '../nearby';

const RENDERED_CLASS = /(?:^|\s)(?:katex|katex-display|mwe-math-element|MathJax(?:_SVG|_CHTML|_Display)?)(?:\s|$)/;
/** These hold TeX that a script renders later. */
const SOURCE_CLASS = /(?:^|\s)(?:math|arithmatex|latex|js-(?:inline|display)-math)(?:\s|$)/;
const ANY_CLASS = /[klm]atex|math/i;
const DELIMITED =
  /^\s*(?:\$\$(?<dollars>.+)\$\$|\\\[(?<brackets>.+)\\\]|\\\((?<inline>.+)\\\)|\$(?<short>.+)\$|(?<environment>\\begin\{.+\}))\s*$/s;
/** Sphinx puts an equation's number and its permalink before the TeX. */
const NUMBERED = /^(?:\s*\(([\d.]+)\)\s*[¶#]?)?(.*)$/s;
const MAX_NODES = 20_000;

const ownText = (node: HtmlElement): string => htmlTree.children(node).map(htmlTree.text).join('');

function ownTex(parts: HtmlElement[], math: HtmlElement | undefined): string | null {
  const annotation = parts.find(
    (part) => part.tagName === 'annotation' && /tex$/i.test(attribute(part, 'encoding') ?? ''),
  );
  const holders = [
    parts[0],
    math,
    parts.find((part) => attribute(part, 'data-mml-node') === 'math' || part.tagName === 'mjx-math'),
  ];
  const stated = holders.flatMap((part) => (part ? [attribute(part, 'data-latex'), attribute(part, 'data-tex')] : []));
  const image = parts.find(({ tagName }) => tagName === 'img');
  // `alttext` may also be a spoken description, which has no backslash, caret or brace.
  const alt = math && attribute(math, 'alttext')?.match(/^.*[\\^_{=].*$/s)?.[0];
  return (
    [annotation && ownText(annotation), ...stated, alt, image && attribute(image, 'alt')].find((tex) => tex?.trim()) ??
    null
  );
}

function rendered(node: HtmlElement): Formula {
  const parts = [node, ...elementsIn(node, MAX_NODES)];
  const math = parts.find(({ tagName }) => tagName === 'math');
  const isDisplay = [node, math].some(
    (part) => part && (/^(?:block|true)$/.test(attribute(part, 'display') ?? '') || /[-_]display/i.test(classOf(part))),
  );
  return { tex: ownTex(parts, math), mathml: math ?? null, isDisplay };
}

function unrendered(node: HtmlElement): Formula | null {
  if (node.tagName === 'img') return attribute(node, 'alt')?.trim() ? rendered(node) : null;
  const [, number, source = ''] = NUMBERED.exec(textOf(node, MAX_NODES)) ?? [];
  const groups = DELIMITED.exec(source)?.groups;
  const tex = groups && Object.values(groups).find(Boolean);
  if (!tex) return null;
  return { tex: number ? `${tex} \\tag{${number}}` : tex, mathml: null, isDisplay: !groups.inline && !groups.short };
}

function formulaAt(node: HtmlElement): Formula | null {
  const { tagName } = node;
  if (tagName === 'script') {
    const type = attribute(node, 'type') ?? '';
    return type.startsWith('math/tex')
      ? { tex: ownText(node), mathml: null, isDisplay: type.includes('display') }
      : null;
  }
  if (tagName === 'math' || tagName === 'mjx-container') return rendered(node);
  const classes = classOf(node);
  if (!ANY_CLASS.test(classes)) return null;
  if (RENDERED_CLASS.test(classes)) return rendered(node);
  const isPlain = !elementsIn(node, 20).some(
    (part) => RENDERED_CLASS.test(classOf(part)) || /^(?:math|mjx-)/.test(part.tagName),
  );
  return SOURCE_CLASS.test(classes) && isPlain ? unrendered(node) : null;
}

/** MathJax 2 leaves its source in a script, whose id its rendering repeats. */
function repeatsScript(node: HtmlElement, byId: (id: string) => unknown): boolean {
  if (!classOf(node).includes('MathJax')) return false;
  const frame = [node, ...elementsIn(node, 2)]
    .map((part) => attribute(part, 'id')?.match(/^(.+)-Frame$/)?.[1])
    .find(Boolean);
  return classOf(node).includes('MathJax_Preview') || Boolean(frame && byId(frame));
}

export const readFormula: Recogniser = (node, reading) => {
  const formula = formulaAt(node);
  if (repeatsScript(node, (id) => reading.byId(id))) reading.content.treat(node, { presence: 'furniture' });
  else if (formula) {
    reading.content.treat(node, { formula });
    if (!formula.tex && !formula.mathml) reading.lose('formula', node);
  }
};
