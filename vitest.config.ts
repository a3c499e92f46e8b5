import { defineConfig } from 'vitest/config';
import { ALIASES } from './lib/bundling/aliases.ts';

const unit = {
  resolve: { alias: ALIASES },
  // Node would load these by itself, past the aliases.
  ssr: { resolve: { conditions: ['module', 'node', 'production'] } },
  test: {
    name: 'unit',
    include: ['test/unit/**/*.test.ts'],
    testTimeout: 60_000,
    server: {
      deps: {
        inline: [/micromark-util-decode-string|micromark-core-commonmark|\/micromark\/|mathml-to-latex|css-select/],
      },
    },
    deps: { optimizer: { ssr: { enabled: true, include: ['html-encoding-sniffer'] } } },
  },
};

const endToEnd = (browser: string) => ({
  test: {
    name: browser,
    include: ['test/e2e/*.test.ts'],
    globalSetup: ['test/support/setup.ts'],
    env: { TEST_BROWSER: browser },
    fileParallelism: false,
    testTimeout: 60_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 15_000, interval: 50 } },
  },
});

export default defineConfig({
  test: {
    projects: [unit, endToEnd('chromium'), endToEnd('firefox')],
  },
});
