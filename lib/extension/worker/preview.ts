import { micromark } from 'micromark';
import { gfmTable, gfmTableHtml } from 'micromark-extension-gfm-table';
import type { CompileContext, HtmlExtension } from 'micromark-util-types';
import { parseFragment } from 'parse5';
import { isWebUrl } from '../../engine/ames/urls';
import { isPrivateUrl } from '../../engine/gather/guard';
import { attribute, type HtmlNode, htmlTree } from '../../engine/parse/html';

/** Markdown as a plain tree, so that a view never handles markup. `url` is set only for an http(s) address. */
export type PreviewNode =
  string | { tag: string; url: string | null; alt: string; start: number; children: PreviewNode[] };

export interface PreviewRequest {
  markdown: string;
  pageUrl: string;
  /** The address of each `ames-media:` reference. */
  media: [string, string][];
}

const MAX_DEPTH = 24;
const MAX_LENGTH = 100_000;

function keepLineEndings(this: CompileContext): undefined {
  this.setData('slurpAllLineEndings');
}

/** micromark drops the line endings after a definition, such as a marker, and a code block does not stop it. */
const KEEP_CODE_LINES: HtmlExtension = { enter: { codeFencedFence: keepLineEndings, codeFlowValue: keepLineEndings } };

export function previewMarkdown({ markdown, pageUrl, media }: PreviewRequest): PreviewNode[] {
  const addresses = new Map(media);
  function convert(node: HtmlNode, depth: number): PreviewNode {
    const tag = htmlTree.tag(node);
    if (!tag) return htmlTree.text(node) ?? '';
    const written = attribute(node, tag === 'img' ? 'src' : 'href') ?? '';
    const url = addresses.get(written) ?? written;
    const isSafe = isWebUrl(url) && (isPrivateUrl(pageUrl) || !isPrivateUrl(url));
    const children = depth < MAX_DEPTH ? htmlTree.children(node).map((child) => convert(child, depth + 1)) : ['…'];
    return {
      tag,
      url: isSafe ? url : null,
      alt: attribute(node, 'alt') ?? '',
      start: Number(attribute(node, 'start') ?? 1),
      children,
    };
  }
  const source =
    markdown.length > MAX_LENGTH ? `${markdown.slice(0, MAX_LENGTH)}\n\n*The rest is in the source view.*` : markdown;
  // Raw HTML is escaped. Every protocol is let through here only so that `ames-media:` reaches the check above.
  const html = micromark(source, {
    allowDangerousProtocol: true,
    extensions: [gfmTable()],
    htmlExtensions: [gfmTableHtml(), KEEP_CODE_LINES],
  });
  return parseFragment(html).childNodes.map((node) => convert(node, 0));
}
