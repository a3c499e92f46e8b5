import { parseFragment } from 'parse5';
import { walk } from '../ames/containers';
import { BLOCK_TAGS, HEADING_TAGS, type Role } from './elements';
import { attribute, htmlTree } from './html';

export interface RawHtml {
  /** Comments included, since an agent reads the file as written. */
  text: string;
  links: { url: string; isImage: boolean }[];
  roles: Set<Role>;
  listings: string[];
}

/** Reads HTML that is embedded in Markdown. */
export function readRawHtml(source: string): RawHtml {
  const raw: RawHtml = { text: '', links: [], roles: new Set(), listings: [] };
  let openListings = 0;
  function write(text: string): void {
    raw.text += text;
    if (openListings) raw.listings[raw.listings.length - 1] += text;
  }
  walk(
    parseFragment(source),
    { ...htmlTree, text: (node) => ('data' in node ? node.data : htmlTree.text(node)) },
    {
      enter(node, tag): void {
        if (tag === 'br' || BLOCK_TAGS.has(tag)) write('\n');
        if (tag === 'sup') raw.text += '^';
        if (tag === 'li') raw.roles.add('list');
        if (HEADING_TAGS.has(tag)) raw.roles.add('heading');
        if (tag === 'pre' && !openListings++) raw.listings.push('');
        for (const name of ['href', 'src', 'poster']) {
          const url = attribute(node, name);
          if (url !== null) raw.links.push({ url: url.trim(), isImage: name !== 'href' });
        }
      },
      leave(_node, tag): void {
        if (tag === 'pre') openListings--;
      },
      text(_node, text): void {
        write(text);
      },
    },
  );
  return raw;
}
