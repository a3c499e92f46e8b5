export type Syntax = 'html' | 'xhtml';

/** As in a browser, the `Content-Type` alone decides. */
export function syntaxOf(contentType = ''): Syntax {
  return /^\s*(?:application\/(?:xhtml\+)?xml|text\/xml)\s*(?:;|$)/i.test(contentType) ? 'xhtml' : 'html';
}

export function looksLikeHtml(text: string): boolean {
  const start = text.slice(0, 4096).replace(/<!--.*?-->|<\?xml[^>]*>/gs, '');
  return /^\s*<(?:!doctype\s+html|html|head|body|meta|title|script|style|link|div|main|p|h1|a|br|table|center)[\s>/]/i.test(
    start,
  );
}
