// Which pages a visitor can reach from the home page's links, and in what order.
import { itemAt } from '../../engine/text/lists';
import { spellingsOf } from './folder';

export class Reach {
  private readonly numbers: Map<string, number>;
  /** By page, as numbers: a large site has millions of links. */
  private readonly links = new Map<number, Uint32Array>();

  constructor(private readonly pages: string[]) {
    this.numbers = new Map(pages.map((path, number) => [path, number]));
  }

  add(page: string, links: string[]): void {
    const { numbers } = this;
    const targets: number[] = [];
    for (const link of links) {
      const path = numbers.has(link) ? link : spellingsOf(link).find((other) => numbers.has(other));
      const target = path === undefined ? undefined : numbers.get(path);
      if (target !== undefined) targets.push(target);
    }
    const number = numbers.get(page);
    if (number !== undefined) this.links.set(number, Uint32Array.from(targets));
  }

  /** Each page's place in the order, by its path. */
  from(homes: string[]): Map<string, number> {
    const reached = new Set(homes.flatMap((home) => this.numbers.get(home) ?? []));
    for (const number of reached) for (const target of this.links.get(number) ?? []) reached.add(target);
    return new Map([...reached].map((number, place) => [itemAt(this.pages, number), place]));
  }
}
