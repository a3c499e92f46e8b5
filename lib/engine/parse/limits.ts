import { describeCount } from '../words/phrases';

export const LIMITS = {
  page: 16_000_000,
  exchange: 4_000_000,
  manifest: 256_000,
  site: 512_000,
  signal: 512_000,
  licence: 512_000,
  llms: 4_000_000,
  sitemap: 52_428_800,
} as const;

/** Each element of a page, with what is read from it, takes most of a kilobyte. */
export const MAX_ELEMENTS = 450_000;

export class TooManyElementsError extends RangeError {
  constructor() {
    super(`The page has over ${describeCount(MAX_ELEMENTS)} elements.`);
  }
}
