import { Image } from 'lucide-react';
import { createElement, type ReactNode, useCallback } from 'react';
import type { Engine, PreviewNode, PreviewRequest } from '../../host/context';
import { useEngine } from '../../host/useEngine';
import { ExternalLink } from '../../ui/ExternalLink';

const HEADING = ['p', 'font-bold text-[14px]'] as const;
const CELL = 'border border-line px-1.5 py-0.5 text-left';

/** The only elements that a translation can put in our page. Its headings stay out of our own outline. */
const ELEMENTS = new Map<string, readonly [string, string]>([
  ['h1', ['p', 'font-bold text-[17px] leading-snug']],
  ...['h2', 'h3', 'h4', 'h5', 'h6'].map((tag) => [tag, HEADING] as const),
  ['ul', ['ul', 'list-disc pl-5']],
  ['ol', ['ol', 'list-decimal pl-6']],
  ['blockquote', ['blockquote', 'space-y-2 border-line border-l-3 pl-2.5']],
  ['pre', ['pre', 'whitespace-pre-wrap rounded-md bg-raised p-2 text-[12px]']],
  ['th', ['th', CELL]],
  ['td', ['td', CELL]],
  ...'p li em strong code br hr table thead tbody tr'
    .split(' ')
    .map((tag) => [tag, [tag, '']] as [string, [string, string]]),
]);

function render(node: PreviewNode, loadsImages: boolean): ReactNode {
  if (typeof node === 'string') return node;
  if (node.tag === 'img') {
    return loadsImages && node.url ? (
      <img src={node.url} alt={node.alt} referrerPolicy="no-referrer" />
    ) : (
      <span className="rounded bg-raised px-1.5 py-0.5 text-muted">
        <Image size={13} className="mr-1 inline" />
        {node.alt || 'image'}
      </span>
    );
  }
  const children = node.children.map((child) => render(child, loadsImages));
  if (node.tag === 'a' && node.url)
    return <ExternalLink url={node.url}>{createElement('span', null, ...children)}</ExternalLink>;
  const [tag, className] = ELEMENTS.get(node.tag) ?? ['span', ''];
  return createElement(tag, { className, start: tag === 'ol' ? node.start : undefined }, ...children);
}

export function MarkdownPreview({
  markdown,
  pageUrl,
  media,
  loadsImages,
}: PreviewRequest & { loadsImages: boolean }): ReactNode {
  const { value } = useEngine(
    useCallback((engine: Engine) => engine.previewMarkdown({ markdown, pageUrl, media }), [markdown, pageUrl, media]),
  );
  return createElement('div', { className: 'space-y-2' }, ...(value ?? []).map((node) => render(node, loadsImages)));
}
