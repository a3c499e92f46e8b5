// TeX in a page's running text, which MathJax or KaTeX renders once it has loaded.
import { attribute, type HtmlElement, type HtmlNode, htmlTree } from '../../parse/html';
import { type Content, element } from '../content';
import { parentOf, textOf } from '../nearby';

const RENDERER = /mathjax|katex/i;
/** One dollar sign is money, unless the renderer is told otherwise. */
const TAKES_DOLLARS = /\[\s*["']\$["']\s*,|left["']?\s*:\s*["']\$["']/;
const MAY_HAVE_TEX = /\\[([]|\$/;

// No formula holds its own opening mark, so a search that fails ends at the next one.
const FORMULA = String.raw`\$\$((?:[^$\\]|\\.)+)\$\$|\\\[((?:[^\\]|\\[^[\]])+)\\\]|\\\(((?:[^\\]|\\[^()])+)\\\)`;
const WITHOUT_DOLLARS = new RegExp(String.raw`(?<!\\)(?:${FORMULA})`, 'gs');
const WITH_DOLLARS = new RegExp(String.raw`(?<!\\)(?:${FORMULA}|\$((?:[^$\\]|\\.)+)\$)`, 'gs');
const MAX_LETTERS = 50_000;

export class TexInText {
  private readonly holders = new Set<HtmlElement>();
  private pattern: RegExp | null = null;

  constructor(private readonly content: Content) {}

  readScript(script: HtmlElement): void {
    const code = textOf(script);
    const isSetUp = /MathJax(?:\s*=|\.Hub)|renderMathInElement/.test(code);
    if (isSetUp && TAKES_DOLLARS.test(code)) this.pattern = WITH_DOLLARS;
    else if (isSetUp || RENDERER.test(attribute(script, 'src') ?? '')) this.pattern ??= WITHOUT_DOLLARS;
  }

  readText(node: HtmlNode, text: string): void {
    const parent = MAY_HAVE_TEX.test(text) && parentOf(node);
    if (parent) this.holders.add(parent);
  }

  /** The script may come after the text. */
  finish(): void {
    const { content, pattern } = this;
    if (!pattern) return;
    for (const holder of this.holders)
      content.treat(holder, { children: content.tree.children(holder).map((node) => this.split(node, pattern)) });
  }

  private split(node: HtmlNode, pattern: RegExp): HtmlNode {
    const text = htmlTree.text(node);
    if (!text || text.length > MAX_LETTERS) return node;
    const parts: (HtmlNode | string)[] = [];
    let end = 0;
    for (const { 0: whole, 1: dollars, 2: brackets, 3: inline, 4: short, index } of text.matchAll(pattern)) {
      const tex = (dollars ?? brackets ?? inline ?? short)?.trim();
      if (!tex) continue;
      const formula = element('span');
      this.content.treat(formula, { formula: { tex, isDisplay: Boolean(dollars ?? brackets) } });
      parts.push(text.slice(end, index), formula);
      end = index + whole.length;
    }
    const wrapper = element('span', ...parts, text.slice(end));
    // A finding about any part leads to the text that it came from.
    for (const part of wrapper.childNodes)
      Object.assign(part, { parentNode: parentOf(node), sourceCodeLocation: node.sourceCodeLocation });
    return wrapper;
  }
}
