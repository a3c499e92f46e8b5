import { ErrorCodes, Token, Tokenizer } from 'parse5';

// Each stops before a character that its state must look at, and before a line break, which the preprocessor counts.
const TEXT = /[^<&\0\r\n]*/y;
const RAW_TEXT = /[^<\0\r\n]*/y;
const ATTRIBUTE_VALUE = /[^"&\0\r\n]*/y;
const INDENT = /[ \t]*/y;
const LINE_FEED = 0x0a;

/** parse5's tokenizer, taking ordinary characters a run at a time instead of one by one. It builds the same tree. */
export class RunTokenizer extends Tokenizer {
  endedInComment = false;

  protected override _err(code: ErrorCodes, cpOffset?: number): void {
    if (code === ErrorCodes.eofInComment) this.endedInComment = true;
    super._err(code, cpOffset);
  }

  protected override _stateData(cp: number): void {
    super._stateData(cp);
    this.takeText(cp, TEXT);
  }

  protected override _stateScriptData(cp: number): void {
    super._stateScriptData(cp);
    this.takeText(cp, RAW_TEXT);
  }

  protected override _stateRawtext(cp: number): void {
    super._stateRawtext(cp);
    this.takeText(cp, RAW_TEXT);
  }

  protected override _stateAttributeValueDoubleQuoted(cp: number): void {
    super._stateAttributeValueDoubleQuoted(cp);
    this.takeRun(cp, ATTRIBUTE_VALUE);
  }

  private takeText(cp: number, pattern: RegExp): void {
    this.takeRun(cp, this.currentCharacterToken?.type === Token.TokenType.CHARACTER ? pattern : INDENT);
  }

  /** Goes on only where the state has just added this very character to its run. */
  private takeRun(cp: number, pattern: RegExp): void {
    const { preprocessor } = this;
    if (cp <= LINE_FEED || this.runEnd !== preprocessor.pos + 1 || this.runEnd === this.runStart) return;
    pattern.lastIndex = this.runEnd;
    pattern.test(preprocessor.html);
    this.runEnd = pattern.lastIndex;
    preprocessor.pos = this.runEnd - 1;
  }
}
