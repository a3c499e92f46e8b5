import { attribute, childElements, type HtmlElement } from '../../parse/html';
import { collapseSpace } from '../../text/strings';
import { isFetched, isPixel, mediaAddresses } from '../addresses';
import { element, implied, type Recogniser } from '../content';
import { ancestors, classOf, elementsIn, hasWords, textOf } from '../nearby';

const labelOf = (node: HtmlElement): string =>
  collapseSpace(attribute(node, 'aria-label') ?? attribute(node, 'title') ?? '');

/** An image with no address to give, such as a tick in a `data:` URL, and an emoji are read as their alt text. */
export const readImage: Recogniser = (image, { content }) => {
  const alt = collapseSpace(attribute(image, 'alt') ?? '');
  const isEmoji = /emoji|smiley/.test(classOf(image));
  if (!alt || content.of(image) || (!isEmoji && mediaAddresses(image).some(isFetched))) return;
  content.treat(image, { tag: 'span', children: [implied(alt)] });
};

/** A player is read as a link to its file. Its fallback text is for old browsers. */
export const readPlayer: Recogniser = (player, context) => {
  const { content } = context;
  const address = [player, ...childElements(player, 'source')].flatMap(mediaAddresses).find(isFetched);
  const kind = player.tagName === 'video' ? 'Video' : 'Audio';
  const link = element('a', labelOf(player) ? `${kind}: ${labelOf(player)}` : kind);
  link.attrs.push({ name: 'href', value: address ?? '' }, { name: 'data-player', value: '' });
  const fallback = content.furniture(...player.childNodes);
  content.treat(player, { children: address ? [implied(' ', link, ' '), fallback] : [fallback] });
  if (!address) context.lose('object', player);
};

function isIcon(drawing: HtmlElement): boolean {
  const isControl = ({ tagName }: HtmlElement): boolean => tagName === 'a' || tagName === 'button';
  if (attribute(drawing, 'aria-hidden') === 'true' || ancestors(drawing, 3).some(isControl)) return true;
  const words = elementsIn(drawing).filter(({ tagName }) => /^(?:title|desc|text|foreignObject)$/.test(tagName));
  return (
    !labelOf(drawing) && attribute(drawing, 'aria-labelledby') === null && !words.some((part) => hasWords(textOf(part)))
  );
}

/** A custom element that a script fills with a player. */
export const readCustomPlayer: Recogniser = (node, context) => {
  if (!/youtube|vimeo|video|audio|player|iframe/.test(node.tagName)) return;
  const hasOwn = elementsIn(node, 20).some(({ tagName }) => /^(?:a|iframe|video|audio)$/.test(tagName));
  if (!hasOwn) context.lose('object', node);
};

/** AMES gives these no Markdown, so the publisher is told. */
export const readEmbedded: Recogniser = (node, context) => {
  const { tagName } = node;
  if (context.content.of(node)?.tag) return;
  if (tagName === 'object') context.content.treat(node, { presence: 'hidden' });
  if (isPixel(node) || (tagName === 'svg' && isIcon(node))) return;
  if (tagName === 'iframe') context.lose('frame', node);
  else context.lose(tagName === 'svg' || tagName === 'canvas' ? 'drawing' : 'object', node);
};
