// Marks that a browser draws around text, and that its letters alone would lose.
import { CODE_TAGS } from '../../parse/elements';
import { implied, type Recogniser } from '../content';
import { ancestors, textOf } from '../nearby';

export const readQuotation: Recogniser = (quotation, { content }) => {
  const isInner = ancestors(quotation, 10).some(({ tagName }) => tagName === 'q');
  content.surround(quotation, implied(isInner ? '‘' : '“'), implied(isInner ? '’' : '”'));
};

export const readRubyText: Recogniser = (reading, { content }) => {
  content.surround(reading, implied('('), implied(')'));
};

/** Code can hold no `<sup>` or `<sub>`, and without a sign ten cubed would read as 103. */
export const readScript: Recogniser = (script, { content }) => {
  if (!ancestors(script, 10).some(({ tagName }) => tagName === 'pre' || CODE_TAGS.has(tagName))) return;
  const text = textOf(script, 20).trim();
  if (!text) return;
  const sign = script.tagName === 'sup' ? '^' : '_';
  if (/^(?:-?\d+|\w)$/.test(text)) content.surround(script, implied(sign));
  else content.surround(script, implied(`${sign}(`), implied(')'));
};
