import { type Message, say } from '../words/message';

type Explanation = [cause: Message, fix: Message];

const QUOTE_IT = say`Put the value in double quotes.`;
const QUOTE_OR_INDENT = say`${QUOTE_IT} Check the indentation too.`;

const EXPLANATIONS: Record<string, Explanation> = {
  BLOCK_AS_IMPLICIT_KEY: [say`a value holds a colon and a space, or this line is indented too far`, QUOTE_OR_INDENT],
  MULTILINE_IMPLICIT_KEY: [
    say`a line is not written as {name: value}`,
    say`Put a colon and a space after the field’s name.`,
  ],
  MISSING_CHAR: [
    say`a quote, bracket or colon is missing`,
    say`Close the quote or bracket, and put a colon and a space after each field’s name.`,
  ],
  DUPLICATE_KEY: [say`a field appears twice`, say`Keep one of them.`],
  TAB_AS_INDENT: [say`a line is indented with a tab`, say`Indent with spaces.`],
  BAD_INDENT: [
    say`the indentation is uneven, or a bracket is not closed`,
    say`Indent the fields of one block equally.`,
  ],
  BAD_DQ_ESCAPE: [say`a value in double quotes has a single backslash`, say`Double the backslash.`],
  BAD_SCALAR_START: [say`a value starts with a character that has a special meaning in YAML`, QUOTE_IT],
  UNEXPECTED_TOKEN: [
    say`something unexpected follows a value`,
    say`Write a quotation mark inside a quoted value as {\\"}.`,
  ],
  TOO_COMPLEX: [
    say`it is nested too deeply, has thousands of entries, or has references ({*name}) that cannot be followed`,
    say`Write the values out in full, and quote any that start with {*}.`,
  ],
};

/** Explains an error code of the yaml library. */
export function explainYamlFault(errorCode: string): Explanation {
  return EXPLANATIONS[errorCode] ?? [say`its YAML is broken here`, QUOTE_OR_INDENT];
}
