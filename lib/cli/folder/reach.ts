// Which pages a visitor can reach from the home page's links, and in what order.
import { itemAt } from '../../engine/text/lists';

export class Reach {
  private readonly numbers: Map<string, number>;
  /** By page, as numbers: a large site has millions of links. */
  private readonly links = new Map<number, Uint32Array>();

  constructor(private readonly pages: string[]) {
    this.numbers = new Map(pages.map((path, number) => [path, number]));
  }

  /** `pathsFor` gives the files that a link may mean, the likeliest first. */
  add(page: string, links: string[], pathsFor: (link: string) => string[]): void {
    const numberOf = (path: string): number[] => [this.numbers.get(path) ?? []].flat();
    const targets = links.flatMap((link) => numberOf(link)[0] ?? pathsFor(link).flatMap(numberOf).slice(0, 1));
    for (const number of numberOf(page)) this.links.set(number, Uint32Array.from(targets));
  }

  /** Each page's place in the order, by its path. */
  from(homes: string[]): Map<string, number> {
    const reached = new Set(homes.flatMap((home) => this.numbers.get(home) ?? []));
    for (const number of reached) for (const target of this.links.get(number) ?? []) reached.add(target);
    return new Map([...reached].map((number, place) => [itemAt(this.pages, number), place]));
  }
}
