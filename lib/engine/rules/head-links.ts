// The head's links to AMES and to the page's .ax.md.
import { isExchangePath, isMarkdownAlternate, pointsAtAmes, usageLinks, versionIn } from '../ames/head';
import { AMES_VERSION } from '../ames/policy';
import { exchangeLinkTag, USAGE_LINK } from '../ames/snippets';
import { isWebUrl } from '../ames/urls';
import { locate, spanOfElement, topElement } from '../parse/page';
import type { ServedPage } from '../resolve/deployment';
import { from, say } from '../words/message';
import { headCloser, inBody } from './head-closer';
import type { Rule } from './rule';

const hasTagInBody = ({ declaration }: ServedPage): boolean => declaration.readings.some(({ tag }) => !tag.inHead);

export const headLinkRules: Rule<ServedPage>[] = [
  {
    id: 'usage-link-missing',
    title: 'The link to AMES is missing',
    severity: 'error',
    section: '6.1',
    file: 'page',
    *check({ page, declaration }) {
      const links = usageLinks(page.outline);
      const [reading] = declaration.readings;
      if (!reading || links.some(({ href }) => pointsAtAmes(href))) return;
      const start =
        (reading.tag.inHead ? locate(page, reading.tag)?.start : spanOfElement(topElement(page, 'head'))?.end) ?? 0;
      yield {
        message: links[0]
          ? say`The {automated-usage} link points to ${from.page.url(links[0].href)}, so nothing tells agents that the policy follows AMES.`
          : say`The page has no {rel="automated-usage"} link to tell agents which version of AMES it follows.`,
        fix: links[0] ? say`Point it to AMES.` : say`Add the link to the head, beside the policy tag.`,
        replacement: USAGE_LINK,
        at: links[0] ? locate(page, links[0]) : { start, end: start },
      };
    },
  },
  {
    id: 'usage-link-version',
    title: 'The link to AMES names another version',
    severity: 'warning',
    section: '6.1',
    file: 'page',
    *check({ page }) {
      for (const link of usageLinks(page.outline)) {
        const version = versionIn(link.href);
        if (!pointsAtAmes(link.href) || version === AMES_VERSION) continue;
        const named = version ? say`AMES ${from.page.value(version)}` : 'no version of AMES';
        yield {
          message: say`The {automated-usage} link names ${named}. The page was checked against ${AMES_VERSION}.`,
          fix: say`If the page follows ${AMES_VERSION}, link to that version.`,
          replacement: USAGE_LINK,
          at: locate(page, link, 'href'),
        };
      }
    },
  },
  {
    id: 'link-outside-head',
    title: 'An AMES link is outside the head',
    severity: 'error',
    section: '6.1',
    file: 'page',
    *check(served) {
      const { page, link } = served;
      const usage = usageLinks(page.outline).filter(({ href }) => pointsAtAmes(href));
      const misplaced = [usage.some(({ inHead }) => inHead) ? undefined : usage[0], link?.tag].filter(
        (tag) => tag?.inHead === false,
      );
      if (hasTagInBody(served)) return;
      for (const tag of misplaced) {
        yield {
          message: say`This link is ${inBody(headCloser(page))}. Agents look for it in the head.`,
          fix: say`Move the link up, beside the {ames-policy} tag.`,
          at: tag && locate(page, tag),
        };
      }
    },
  },
  {
    id: 'exchange-link-form',
    title: 'A link to a .ax.md is not marked as one',
    severity: 'warning',
    section: '6.1',
    file: 'page',
    *check({ page, link }) {
      if (link) return;
      for (const tag of page.outline.links) {
        if (!isExchangePath(tag.href) || isMarkdownAlternate(tag)) continue;
        yield {
          message: say`Agents will not find ${from.page.url(tag.href)}: its link lacks {rel="alternate"} or {type="text/markdown"}.`,
          fix: say`Give the link both attributes.`,
          replacement: isWebUrl(tag.href) || !tag.href.includes(':') ? exchangeLinkTag(tag.href) : undefined,
          replacementFrom: ['page'],
          at: locate(page, tag),
        };
      }
    },
  },
];
