/** Items waiting under their keys for a partner. Each is taken once, in the order given. */
export class Pool<Item> {
  private readonly waiting = new Map<string, Item[]>();

  constructor(items: readonly Item[], keyOf: (item: Item) => string) {
    for (const item of items.toReversed()) {
      const key = keyOf(item);
      if (!this.waiting.get(key)?.push(item)) this.waiting.set(key, [item]);
    }
  }

  /** Takes an item under the first key that has one. */
  take(...keys: string[]): Item | undefined {
    for (const key of keys) {
      const item = this.waiting.get(key)?.pop();
      if (item !== undefined) return item;
    }
    return undefined;
  }

  rest(): Item[] {
    return [...this.waiting.values()].flatMap((items) => items.toReversed());
  }
}
