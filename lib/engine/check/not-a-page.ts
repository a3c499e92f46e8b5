// The HTML files of a built site that are not pages to be read.
import type { Gathered } from '../gather/page';

const ERROR_NAME = /(?:^|\/)(?:4[01]\d|429|50[\dx]|_not-found)(?:\/|\.html?)$/;
const ERROR_TITLE = /not found|\berror\b|^\W*[45]\d\d\W*(?:$|[|·–—-])/i;
/** A search engine's proof of ownership must stay as it was issued. */
const PROOF_NAME = /^\/(?:google[\da-f]{16}|(?:yandex_|naver|baidu_verify_|pinterest-)[\w-]+)\.html$/;
const DOCUMENT_TAG = /<(?:!doctype|html|head|body|title)[\s>]/i;

export type SkipCause = 'error page' | 'redirect' | 'fragment' | 'proof of ownership' | 'skipped by the config';

/** `path` is from the site's address. Below the top, a number may be a post's or a listing's, so the title must agree. */
export function whyNotAPage(path: string, { page, substitution }: Gathered): SkipCause | null {
  if (PROOF_NAME.test(path)) return 'proof of ownership';
  if (typeof substitution === 'object' && substitution?.cause === 'refresh') return 'redirect';
  const isAtTop = path.slice(1, -1).indexOf('/') < 0;
  if (ERROR_NAME.test(path) && (isAtTop || ERROR_TITLE.test(page?.outline.title ?? ''))) return 'error page';
  return page && !DOCUMENT_TAG.test(page.text) && !page.outline.metas.length ? 'fragment' : null;
}
