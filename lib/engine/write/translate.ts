import { readPageDeclaration } from '../ames/page-declaration';
import { NOTHING_GRANTED } from '../ames/policy';
import { hostOf, isWebUrl } from '../ames/urls';
import { readStatement } from '../ames/values';
import { parsePage, selectorOf } from '../parse/page';
import { syntaxOf } from '../parse/syntax';
import { toText } from '../words/message';
import { describePolicies, describeSelection } from './cautions';
import { nameForContent, readPage, suggestContentZone } from './content-zone';
import { type DocumentPlan, guessImageType, writeDocument } from './document';
import type { Omission } from './markdown/body';
import { readMetadata } from './metadata';
import { findPaywall } from './paywall';

export interface Translation {
  markdown: string;
  /** What was left out because it would have fallen under a marker that permits more. Wrap it in a container of its own. */
  omissions: Omission[];
  warnings: string[];
}

export interface TranslateOptions {
  url: string;
  /** Defaults to the name in the page's metadata, or else its host. */
  publisher?: string;
  /** Used when the page declares none: a tuple, `custom` or `custom URL`. Defaults to nothing granted. */
  policy?: string;
  /** The page's `Content-Type`. `application/xhtml+xml` is read as XML, and must be well formed. */
  contentType?: string;
  /** Translates a page that says `isAccessibleForFree: false`, which otherwise gets a manifest alone. */
  includePaywalled?: boolean;
}

/** The `.ax.md` for a page's served HTML. */
export function translate(
  html: string,
  { url, publisher, policy = NOTHING_GRANTED, contentType, includePaywalled = false }: TranslateOptions,
): Translation {
  if (!isWebUrl(url)) throw new TypeError('`url` must be an absolute http(s) URL.');
  const page = parsePage(html.replace(/^\uFEFF/, ''), false, syntaxOf(contentType));
  const declaration = readPageDeclaration(page.outline);
  const stated = declaration.stated ?? readStatement(policy);
  if (!stated)
    throw new TypeError('`policy` must be a tuple such as 1/1/0/0, `custom`, or `custom` and an absolute URL.');
  const metadata = readMetadata(page, url);
  const { containers } = page.outline;
  const { content, letters } = readPage(page);
  const zone = suggestContentZone(containers, letters);
  const name = nameForContent(containers, letters, zone);
  const paywall = includePaywalled ? null : findPaywall(page, page.nodes[containers[zone]?.node ?? -1]);
  const withBody = paywall !== 'page';
  if (paywall && paywall !== 'page') content.treat(paywall, { presence: 'furniture' });
  const plan: DocumentPlan = {
    url,
    metadata,
    stated,
    publisher: publisher?.trim() || (metadata.publisher ?? hostOf(url)),
    contentZones: name === null ? [] : [name],
    dynamicDom: false,
    withBody,
    omitted: paywall && paywall !== 'page' ? [selectorOf(paywall)] : [],
    handWritten: '',
    declaredMedia: new Map(),
    imageType: guessImageType(metadata.image?.url),
  };
  const { markdown, omissions, cautions } = writeDocument(page, plan, { content, letters });
  const all = [...describePolicies(page, stated), ...describeSelection(containers, name, zone), ...cautions];
  const warnings = all.map(({ message }) => toText(message));
  if (paywall) warnings.unshift('The page is not free to read, so its text is left out. `includePaywalled` adds it.');
  if (declaration.state === 'void')
    warnings.unshift(`The page’s policy tag is invalid, so ${stated.policy} was written instead.`);
  return { markdown, omissions, warnings };
}
