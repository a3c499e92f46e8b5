// What a publisher must know about a translation that is valid all the same. Nothing is lost silently.
import { NO_ZONE } from '../ames/containers';
import type { Container } from '../ames/outline';
import { type Stated, widenedUses } from '../ames/policy';
import type { Loss, LossKind } from '../content/content';
import type { HtmlNode } from '../parse/html';
import { LIMITS } from '../parse/limits';
import { type ParsedPage, selectorOf } from '../parse/page';
import { resolveZone } from '../resolve/cascade';
import { unprotectedDescendants } from '../resolve/inheritance';
import { code, from, listOfParts, type Message, say } from '../words/message';
import { countOf, describeSize } from '../words/phrases';
import { listOfUses } from '../words/uses';
import { selectedBy } from './content-zone';
import type { Omission } from './markdown/body';
import type { Selection } from './selection';
import type { Settings } from './settings';

export interface Caution {
  kind:
    | LossKind
    | 'empty'
    | 'untitled'
    | 'content-zone'
    | 'policy'
    | 'paywall'
    | 'too-large'
    | 'trailing'
    | 'no-container'
    | 'not-a-container';
  message: Message;
  /** Where it is in the page. The line is known if the page was parsed with positions. */
  selector?: string;
  line?: number | undefined;
}

const LOSSES: Record<LossKind, string> = {
  hidden: 'Hidden text is left out.',
  control: 'A form control’s choices or value are left out.',
  frame: 'A frame is left out. Put a link to its page beside it.',
  drawing: 'A drawing is left out. Give it a caption, or use an image with alt text.',
  object: 'An embedded object or player is left out. Put a link to its file beside it.',
  formula:
    'A formula is left out, because the page has no TeX or readable MathML for it. Have its renderer add MathML.',
  tab: 'A tab’s panel is left out, because it is not in the HTML that the server sends.',
  streamed:
    'Content that is streamed into this zone is left out, because in the HTML it is outside the zone and its policy.',
};
const MAX_LOSSES = 100;

export const TOO_LARGE: Caution = {
  kind: 'too-large',
  message: say`The translation would be over ${describeSize(LIMITS.exchange)}, so only a manifest was written. Split the page.`,
};

function cautionAt(node: HtmlNode, kind: Caution['kind'], what: Message): Caution {
  const selector = selectorOf(node);
  return {
    kind,
    selector,
    line: node.sourceCodeLocation?.startLine,
    message: say`${what} It is at ${from.page.value(selector)}.`,
  };
}

export function describeLosses(losses: Loss[], inContent: boolean[]): Caution[] {
  const inside = losses.filter(({ zone }) => inContent[zone]);
  const listed = inside.slice(0, MAX_LOSSES).map(({ kind, node }) => cautionAt(node, kind, say`${LOSSES[kind]}`));
  const more = inside[MAX_LOSSES];
  return more
    ? [...listed, { kind: more.kind, message: say`${inside.length - MAX_LOSSES} more parts are left out.` }]
    : listed;
}

const FEWEST_LETTERS = 10;
const SHELL_LETTERS = 80;
const SHELL_WORDS = /\bloading\b|enable javascript|please wait/i;

export function describeEmptiness({ outline }: ParsedPage, letters: number[], inContent: boolean[]): Caution[] {
  const total = letters.reduce((sum, count, zone) => (inContent[zone] ? sum + count : sum), 0);
  const isShell =
    total < SHELL_LETTERS &&
    outline.containers.some(({ sample }, zone) => inContent[zone] && SHELL_WORDS.test(sample.slice(0, letters[zone])));
  const cautions: Caution[] = [];
  if (outline.containers.length && (letters.at(-1) ?? 0) > Math.max(total, SHELL_LETTERS))
    cautions.push({
      kind: 'no-container',
      message: say`Most of the text is outside every container, so it is not in the main content. Wrap the content in {<main>}.`,
    });
  else if (outline.containers.length && (total < FEWEST_LETTERS || isShell))
    cautions.push({
      kind: 'empty',
      message: say`The main content is empty, or nearly so, in the HTML that the server sends. Choose other main content, or if scripts fill it, render it on the server.`,
    });
  if (!outline.title)
    cautions.push({ kind: 'untitled', message: say`The page has no {<title>}, so the manifest’s title is empty.` });
  return cautions;
}

const MAX_EXAMPLES = 3;

/** Says what else a name selects, beyond the zone that it was chosen for. */
export function describeSelection(containers: Container[], name: string | null, zone: number): Caution[] {
  if (name === null || zone === NO_ZONE)
    return [
      {
        kind: 'content-zone',
        message: say`The page has no container, so {content.zone} is empty and the file is not valid yet. Wrap the content in {<main>}.`,
      },
    ];
  const wanted = selectedBy(containers, (index) => index === zone);
  const selected = selectedBy(containers, (index) => containers[index]?.name === name);
  // Namesakes inside the zone, such as comments that are articles too, count as well.
  const isElse = (index: number): boolean =>
    selected[index] === true && (!wanted[index] || (index !== zone && containers[index]?.name === name));
  const others = containers.filter((_, index) => isElse(index) && index !== zone);
  const hasNamesake = containers.filter((container) => container.name === name).length > 1;
  const texts = others.filter(({ sample }) => sample).map(({ sample }) => from.page.quote(sample));
  if (!hasNamesake && !texts.length) return [];
  const examples = texts.length ? say`, such as ${listOfParts(texts.slice(0, MAX_EXAMPLES))}` : '';
  return [
    {
      kind: 'content-zone',
      message: say`{content.zone} is ${from.page.name(name)}, which also selects ${countOf(others.length, 'other container')}${examples}. Add {data-ames="content"} to the main content’s container.`,
    },
  ];
}

export function describePolicies({ outline: { containers } }: ParsedPage, stated: Stated): Caution[] {
  const zones = containers.map((container) => resolveZone(container, { ...stated, layer: 'page' }));
  const invalid = zones.filter(({ voided }) => voided).length;
  const messages = [...unprotectedDescendants(containers, zones)].map(([zone, inside]) => {
    const uses = listOfUses(widenedUses(zones[zone]?.policy ?? stated.policy, stated.policy));
    return say`The ${from.page.name(containers[zone]?.name ?? '')} zone has ${countOf(inside.length, 'container')} inside it with no policy, so the text there takes the page’s, which permits ${uses}. Repeat {data-ames-policy} on each.`;
  });
  if (invalid)
    messages.unshift(
      say`The page’s ${code(stated.policy)} was written for ${countOf(invalid, 'zone')} whose own policy is invalid.`,
    );
  return messages.slice(0, MAX_LOSSES).map((message) => ({ kind: 'policy', message }));
}

export function describeOmissions({ outline, nodes }: ParsedPage, omissions: Omission[]): Caution[] {
  const what = say`Text is left out, because it follows a container that permits more than it does. Wrap it in a container of its own.`;
  return omissions.slice(0, MAX_LOSSES).flatMap(({ under }) => {
    const node = nodes[outline.containers[under]?.node ?? -1];
    return node ? cautionAt(node, 'trailing', what) : [];
  });
}

/** Where a page cannot be given what its settings ask for. */
export function describeSettings(
  { outline }: ParsedPage,
  { publish }: Settings,
  { strays, policies }: Selection,
  stated: Stated,
  isPaywalled: boolean,
): Caution[] {
  const cautions = strays
    .slice(0, MAX_LOSSES)
    .map(({ rule, node }) =>
      cautionAt(
        node,
        'not-a-container',
        say`${from.user.name(rule.select)} selects a ${from.page.name(`<${node.tagName}>`)}, which can have no name or policy. Select a container such as a {<div>} around it.`,
      ),
    );
  if (stated.policy === 'custom' && policies.size)
    cautions.push({
      kind: 'policy',
      message: say`A page under your own terms can have no zone with a policy, so those terms cover all of it.`,
    });
  if (!outline.containers.length && publish !== 'head')
    cautions.push({
      kind: 'no-container',
      message: say`The page has no container, so it gets the head tags alone. Wrap its content in {<main>}.`,
    });
  if (isPaywalled)
    cautions.push({ kind: 'paywall', message: say`The page is not free to read, so it gets a manifest with no text.` });
  return cautions;
}
