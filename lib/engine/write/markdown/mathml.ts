// MathML as TeX. The library lays out fractions, roots and tables. What it would misspell is kept from it.
import { MathMLToLaTeX } from 'mathml-to-latex';
import { textOf } from '../../content/nearby';
import { attribute, childElements, type HtmlElement } from '../../parse/html';

const TOKEN_TAG = /^(?:mi|mn|mo)$/;
/** Any other symbol stays as it is: the library writes ∓ as `+-`, and ≢ as `\equiv /`. */
const SPELT_RIGHT = /^[ -~α-δζ-ρσ-ωΓΔΘΛΞΠΣΦΨΩϵϕ−±×÷⋅≤≥≠≈≡∈∉⊂⊆∪∩→⇒∀∃∞∂∇∑∏∫…⟨⟩‖⏞⏟\s\u2061-\u2064]*$/u;
const FUNCTION = /^(?:(?:arc)?(?:sin|cos|tan)|sinh|cosh|tanh|cot|sec|csc|exp|log|ln|lim|max|min|sup|inf|det|gcd)$/;
const ACCENTS = new Map(
  Object.entries({
    '→': 'vec',
    '˙': 'dot',
    '¨': 'ddot',
    '~': 'tilde',
    ˇ: 'check',
    '―': 'overline',
    '‾': 'overline',
    '¯': 'bar',
  }),
);

/** Finished TeX passes through the library as one private-use character. */
const FIRST_STAND_IN = 0xf0000;
const STAND_IN = /[\u{f0000}-\u{10ffff}]/gu;

const escapeXml = (text: string): string => text.replace(/[<>&"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
const TEXT_NAMES: Record<string, string> = { '\\': 'backslash', '^': 'asciicircum', '~': 'asciitilde' };
const escapeTex = (text: string): string =>
  text.replace(/[\\^~{}%$#&_]/g, (mark) => (TEXT_NAMES[mark] ? `\\text${TEXT_NAMES[mark]}{}` : `\\${mark}`));

/** Null for a token that the library gets right. */
function tokenTex(token: HtmlElement): string | null {
  const text = textOf(token).trim();
  if (FUNCTION.test(text)) return `\\${text}`;
  if (/^[a-z]{2,}$/i.test(text) && !attribute(token, 'mathvariant')) return `\\mathrm{${text}}`;
  if (/^[()[\]{}|]$/.test(text) && attribute(token, 'stretchy') === 'false') return escapeTex(text);
  return SPELT_RIGHT.test(text) ? null : escapeTex(text);
}

class Converter {
  private readonly finished: string[] = [];

  convert(nodes: HtmlElement[]): string {
    const tex = MathMLToLaTeX.convert(`<math>${this.row(nodes)}</math>`);
    return tex.replace(STAND_IN, (mark) => this.finished[(mark.codePointAt(0) ?? 0) - FIRST_STAND_IN] ?? mark).trim();
  }

  private hold(tex: string): string {
    return `<mi>${String.fromCodePoint(FIRST_STAND_IN + this.finished.push(tex) - 1)}</mi>`;
  }

  private row(nodes: HtmlElement[]): string {
    const partsNumbers = (at: number): boolean => nodes[at - 1]?.tagName === 'mn' && nodes[at + 1]?.tagName === 'mn';
    return nodes
      .map((node, at) => (partsNumbers(at) && textOf(node, 2) === '\u2062' ? this.hold('\\cdot') : this.xml(node)))
      .join('');
  }

  /** Null where the library's own is right. */
  private ownTex(node: HtmlElement, children: HtmlElement[]): string | null {
    const { tagName } = node;
    if (TOKEN_TAG.test(tagName)) return tokenTex(node);
    if (tagName === 'mtext' || tagName === 'ms') return `\\text{${escapeTex(textOf(node).replace(/\s+/g, ' '))}}`;
    if (tagName === 'mspace') return Number.parseFloat(attribute(node, 'width') ?? '') > 0 ? '\\,' : null;
    if (tagName === 'mphantom') return `\\phantom{${this.convert(children)}}`;
    const accent = tagName === 'mover' && children[1] && ACCENTS.get(textOf(children[1], 5).trim());
    return accent ? `\\${accent}{${this.convert(children.slice(0, 1))}}` : null;
  }

  private xml(node: HtmlElement): string {
    const { tagName } = node;
    const children = childElements(node);
    const tex = this.ownTex(node, children);
    if (tex !== null) return this.hold(tex);
    const [first, ...rest] = children;
    if (tagName === 'semantics' || tagName === 'maction') return first ? this.xml(first) : '';
    // An equation's number is listed first, and shown last.
    if (tagName === 'mlabeledtr' && first) return `<mtr>${this.row([...rest, first])}</mtr>`;
    const attributes = node.attrs.filter(({ name }) => /^[a-z]+$/.test(name) && name !== 'xmlns');
    const start = [tagName, ...attributes.map(({ name, value }) => `${name}="${escapeXml(value)}"`)].join(' ');
    return `<${start}>${TOKEN_TAG.test(tagName) ? escapeXml(textOf(node)) : this.inside(tagName, children)}</${tagName}>`;
  }

  /** The library puts brackets around a base of several parts, which makes ab² into (ab)². */
  private inside(tagName: string, children: HtmlElement[]): string {
    const [base, ...scripts] = children;
    const isCompound = base && /^msu(?:b|p|bsup)$/.test(tagName) && !TOKEN_TAG.test(base.tagName);
    return isCompound ? this.hold(`{${this.convert([base])}}`) + this.row(scripts) : this.row(children);
  }
}

/** Null where it cannot be read. */
export function mathmlToTex(math: HtmlElement): string | null {
  try {
    return new Converter().convert(childElements(math)) || null;
  } catch {
    return null;
  }
}
