import { walk } from '../ames/containers';
import { baseUrl } from '../ames/head';
import { readPageDeclaration } from '../ames/page-declaration';
import { parseUrl, requestUrl } from '../ames/urls';
import { attribute, htmlTree } from '../parse/html';
import { type ParsedPage, topElement } from '../parse/page';

/** Room for "This page has moved. Click here if you are not redirected." and an address. */
const SHORT_TEXT_LETTERS = 200;
const SHORT_DELAY_SECONDS = 10;

/** A delay, then perhaps an address, which may follow `url=` and may be in quotes. */
const REFRESH = /^\s*([\d.]+)(?:$|[\s;,]+(?:url\s*=\s*)?(?:"([^"]*)|'([^']*)|(.*)))/is;

/** Browsers follow the first refresh that they can read. */
function firstRefresh({ outline, nodes }: ParsedPage, header?: string): { seconds: number; address: string } | null {
  const tags = outline.metas.filter(
    ({ node }) => nodes[node] && attribute(nodes[node], 'http-equiv')?.toLowerCase() === 'refresh',
  );
  for (const content of [header, ...tags.map((tag) => tag.content)]) {
    const match = REFRESH.exec(content ?? '');
    if (match) return { seconds: Number.parseInt(`0${match[1]}`, 10), address: match[2] ?? match[3] ?? match[4] ?? '' };
  }
  return null;
}

function lettersInBody(page: ParsedPage): number {
  const body = topElement(page, 'body');
  let letters = 0;
  if (!body) return 0;
  walk(body, htmlTree, {
    enter: () => undefined,
    text(_node, text): void {
      letters += text.replace(/\s+/g, '').length;
    },
  });
  return letters;
}

/** Where a page that only refreshes to another address leads. Null for any other page, an article that refreshes too. */
export function redirectStubTarget(page: ParsedPage, url: string, header?: string): string | null {
  const refresh = firstRefresh(page, header);
  const target = refresh?.address.trim() && parseUrl(refresh.address, baseUrl(page.outline, url))?.href;
  if (!refresh || !target || requestUrl(target) === requestUrl(url)) return null;
  const letters = lettersInBody(page);
  const isBriefNotice =
    letters <= SHORT_TEXT_LETTERS &&
    refresh.seconds <= SHORT_DELAY_SECONDS &&
    !readPageDeclaration(page.outline).stated;
  return letters === 0 || isBriefNotice ? target : null;
}
