// Renderers give a formula twice: once to look at, and once as TeX or MathML. Only the second says what it means.
import type { HtmlNode } from '../../parse/html';
import { attribute, childElements, type HtmlElement, htmlTree } from '../../parse/html';
import type { Context, Formula, Recogniser } from '../content';
import { classOf, elementsIn, textOf } from '../nearby';

const RENDERED_CLASS = /(?:^|\s)(?:katex|katex-display|mwe-math-element|MathJax(?:_SVG|_CHTML|_Display)?)(?:\s|$)/;
/** These hold TeX that a script renders later. */
const SOURCE_CLASS = /(?:^|\s)(?:math|arithmatex|latex|js-(?:inline|display)-math)(?:\s|$)/;
const ANY_CLASS = /[klm]atex|math/i;
const DELIMITED =
  /^\s*(?:\$\$(?<dollars>.+)\$\$|\\\[(?<brackets>.+)\\\]|\\\((?<inline>.+)\\\)|\$(?<short>[^$]+)\$|(?<environment>\\begin\{.+\}))\s*$/s;
/** Sphinx puts an equation's number and its permalink before the TeX. */
const NUMBERED = /^(?:\s*\(([\d.]+)\)\s*[¶#]?)?(.*)$/s;
const SEVERAL = /(?<!\\)\\[)\]]|\$\$/;
const TEX_SIGN = /[\\^_{]/;
const DISPLAY_CLASS = /(?:^|[\s_-])display/i;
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
  const alt = (math && attribute(math, 'alttext')) ?? '';
  return (
    [
      annotation && ownText(annotation),
      ...stated,
      TEX_SIGN.test(alt) ? alt : null,
      image && attribute(image, 'alt'),
    ].find((tex) => tex?.trim()) ?? null
  );
}

function rendered(node: HtmlElement): Formula {
  const parts = [node, ...elementsIn(node, MAX_NODES)];
  const math = parts.find(({ tagName }) => tagName === 'math');
  const isDisplay = [node, math].some(
    (part) => part && (/^(?:block|true)$/.test(attribute(part, 'display') ?? '') || DISPLAY_CLASS.test(classOf(part))),
  );
  return { tex: ownTex(parts, math)?.trim() ?? null, mathml: math, isDisplay };
}

function unrendered(node: HtmlElement): Formula | null {
  if (node.tagName === 'img') return attribute(node, 'alt')?.trim() ? rendered(node) : null;
  const [, number, source = ''] = NUMBERED.exec(textOf(node, MAX_NODES)) ?? [];
  const groups = DELIMITED.exec(source)?.groups;
  if (!groups) return undelimited(node, source);
  const tex = Object.values(groups).find(Boolean)?.trim();
  if (!tex || SEVERAL.test(tex)) return null;
  return { tex: number ? `${tex} \\tag{${number}}` : tex, isDisplay: !groups.inline && !groups.short };
}

/** Where the class says how to set the TeX, it needs no delimiters. */
function undelimited(node: HtmlElement, source: string): Formula | null {
  const isTex = /inline|display/.test(classOf(node)) && TEX_SIGN.test(source) && !elementsIn(node, 2).length;
  return isTex ? { tex: source.trim(), isDisplay: DISPLAY_CLASS.test(classOf(node)) } : null;
}

const typeOf = (script: HtmlElement): string => attribute(script, 'type') ?? '';
const holdsTex = (script: HtmlElement): boolean => typeOf(script).startsWith('math/tex');

function formulaAt(node: HtmlElement): Formula | null {
  const { tagName } = node;
  if (tagName === 'script') {
    const tex = holdsTex(node) ? ownText(node).trim() : null;
    return typeOf(node).startsWith('math/') && tex !== '' ? { tex, isDisplay: typeOf(node).includes('display') } : null;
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

/** MathJax 2 has a script and its rendering, tied by their ids. The script is read if it is TeX, or else the rendering. */
function isRepeat(node: HtmlElement, context: Context): boolean {
  if (node.tagName === 'script')
    return (
      typeOf(node).startsWith('math/') && !holdsTex(node) && Boolean(context.byId(`${attribute(node, 'id')}-Frame`))
    );
  if (!/MathJax|mjx-chtml/.test(classOf(node))) return false;
  const id = [node, ...elementsIn(node, 2)]
    .map((part) => attribute(part, 'id')?.match(/^(.+)-Frame$/)?.[1])
    .find(Boolean);
  const script = id && context.byId(id);
  return classOf(node).includes('MathJax_Preview') || Boolean(script && holdsTex(script));
}

export const readFormula: Recogniser = (node, context) => {
  if (isRepeat(node, context)) {
    context.content.treat(node, { presence: 'furniture' });
    return;
  }
  const found = formulaAt(node);
  // Its TeX would give the part that is held back, and without that part it would be another formula.
  const formula = found && context.isMixed(node) ? { tex: null, isDisplay: found.isDisplay } : found;
  if (formula) context.content.treat(node, { formula });
  if (formula?.tex === null && !formula.mathml) context.lose('formula', node);
};

const UNSHOWN = /^(?:annotation|mphantom)/;

/** The symbols that a formula shows, in the order that its MathML lists them. */
export function symbolsOf(mathml: HtmlElement): string {
  let symbols = '';
  const waiting: HtmlNode[] = [mathml];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    symbols += htmlTree.text(node)?.trim() ?? '';
    if (UNSHOWN.test(node.nodeName)) continue;
    const children = node.nodeName === 'maction' ? childElements(node).slice(0, 1) : htmlTree.children(node);
    for (const child of children.toReversed()) waiting.push(child);
  }
  return symbols;
}
