export type Syntax = 'html' | 'xhtml';

/** As in a browser, the `Content-Type` alone decides. */
export function syntaxOf(contentType = ''): Syntax {
  return /^\s*(?:application\/(?:xhtml\+)?xml|text\/xml)\s*(?:;|$)/i.test(contentType) ? 'xhtml' : 'html';
}
