// A tab that changed address without loading may still hold the first page's tags and attributes.
import { zoneName } from '../ames/containers';
import { hasAmesMarkup, isExchangePath, policyTags, usageLinks } from '../ames/head';
import type { Container, LinkTag, MetaTag, Outline, TabPage } from '../ames/outline';
import { carriesToken } from '../ames/tokens';
import { decode } from './decode';
import type { GetFile } from './download';
import { declaresMore, samePath } from './same-page';
import { readServedPage } from './served-page';

const tagKey = ({ content, notice }: MetaTag): string => `${content} ${notice}`;
const attributesKey = ({ tag, label, override }: Container): string => `${tag} ${label} ${override}`;

const isExchangeLink = ({ href }: LinkTag): boolean => isExchangePath(href);

export function unmarked(container: Container): Container {
  return { ...container, name: zoneName(container.tag, null), label: null, override: null };
}

/** The items that `first` lacks. With no `first`, none can be shown to be new. */
function newSince<Item>(first: Item[] | undefined, items: Item[], keyOf: (item: Item) => string): Set<Item> {
  const old = new Set(first?.map(keyOf));
  return new Set(first ? items.filter((item) => !old.has(keyOf(item))) : []);
}

/** Keeps only what the site has declared since the `first` page. */
export function withoutCarriedOver(tab: TabPage, first: Outline | null): TabPage {
  const { outline } = tab;
  const [tags, usages] = [policyTags(outline), usageLinks(outline)];
  const links = newSince(first?.links, outline.links.filter(isExchangeLink), ({ href }) => href);
  const newTags = newSince(first?.metas, tags, tagKey);
  // A site that gave this address its own link also stands by the tag that it left.
  const own = links.size && !newTags.size ? new Set(tags) : newTags;
  const marked = newSince(first?.containers, outline.containers, attributesKey);
  const isOwnLink = (link: LinkTag): boolean =>
    isExchangeLink(link) ? links.has(link) : own.size > 0 || !usages.includes(link);
  return {
    ...tab,
    outline: {
      ...outline,
      metas: outline.metas.filter((meta) => own.has(meta) || !tags.includes(meta)),
      links: outline.links.filter(isOwnLink),
      containers: outline.containers.map((container) => (marked.has(container) ? container : unmarked(container))),
      strays: [],
    },
  };
}

async function getFirstPage(url: string, getFile: GetFile): Promise<Outline | null> {
  if (carriesToken(url)) return null;
  const file = decode(await getFile(url, 'page'));
  const page = file.state === 'found' && samePath(url, file.finalUrl) ? readServedPage(file) : null;
  return page && 'outline' in page ? page.outline : null;
}

/** The tab, as far as it speaks for its present address. The first page is fetched only where that matters. */
export async function readingOfTab(tab: TabPage, served: Outline | null, getFile: GetFile): Promise<TabPage> {
  const { firstUrl, outline } = tab;
  if (!firstUrl) return tab;
  const matters = served ? declaresMore(outline, served) : hasAmesMarkup(outline);
  if (!matters) return withoutCarriedOver(tab, null);
  const first = await getFirstPage(firstUrl, getFile);
  // A page that only tidied its query is still the first page.
  const isFirstPage = !first && samePath(firstUrl, tab.url);
  // The app has named this page otherwise than agents are told, and they get no tag: they may have met a wall.
  const mayBeWalled = served && !policyTags(served).length && ![served.title, first?.title].includes(outline.title);
  return isFirstPage || mayBeWalled ? tab : withoutCarriedOver(tab, first);
}
