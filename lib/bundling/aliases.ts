import { resolve } from 'node:path';

/** What the packages load in place of a library's own choice. The unit tests run with the same. */
export const ALIASES = {
  'decode-named-character-reference': resolve('lib/bundling/named-reference.ts'),
  '@xmldom/xmldom': resolve('lib/bundling/xml-dom.ts'),
  domutils: resolve('lib/bundling/no-dom.ts'),
  // Browsers have their own decoders, so the encoding sniffer need not bring a second set.
  '@exodus/bytes/encoding-lite.js': '@exodus/bytes/encoding-browser.js',
};
