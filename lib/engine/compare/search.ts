const BUDGET = 200_000_000;

/** Bounds the characters compared in searches, so that time stays linear when nothing matches. */
export class Search {
  private left = BUDGET;

  get isSpent(): boolean {
    return this.left < 0;
  }

  spend(characters: number): void {
    this.left -= characters;
  }

  /** Like `indexOf`, but finds nothing once the budget is spent. */
  find(text: string, wanted: string, from = 0): number {
    if (this.isSpent) return -1;
    const at = text.indexOf(wanted, from);
    this.spend((at < 0 ? text.length : at) - from);
    return at;
  }
}
