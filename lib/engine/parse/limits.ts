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
