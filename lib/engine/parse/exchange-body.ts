import { parseBody } from './body';
import type { ExchangeDocument } from './exchange';

export function withBody<Document extends ExchangeDocument>(document: Document): Document {
  const { body, source, frontMatter } = document;
  return body === 'unread' ? { ...document, body: parseBody(source, frontMatter.bodyStart) } : document;
}
