import { isExchangePath, isMarkdownAlternate, pointsAtAmes, usageLinks, versionIn } from '../ames/head';
import { intendedTuple, strictestIntent } from '../ames/page-declaration';
import { AMES_VERSION, isTuple, POSITIONS_LEGEND, widenedUses } from '../ames/policy';
import { exchangeLinkTag, policyTag, selfClosed, USAGE_LINK } from '../ames/snippets';
import { isAbsoluteUrl, isWebUrl, liveUrl, parseUrl } from '../ames/urls';
import { readCustom } from '../ames/values';
import { htmlTree, isElement } from '../parse/html';
import { locate, type ParsedPage, spanOfElement, topElement } from '../parse/page';
import type { ServedPage } from '../resolve/deployment';
import { code, listOf, quote } from '../words/phrases';
import type { Rule } from './rule';

/** What made the parser leave the head, unless the source opens `<body>` itself. */
function headCloser(page: ParsedPage): string | null {
  const body = topElement(page, 'body');
  const first = body?.childNodes.find((node) => isElement(node) || htmlTree.text(node)?.trim());
  if (!first || body?.sourceCodeLocation) return null;
  return isElement(first) ? code(`<${first.tagName}>`) : `the text ${quote(htmlTree.text(first) ?? '')}`;
}

const hasTagInBody = ({ declaration }: ServedPage): boolean => declaration.readings.some(({ tag }) => !tag.inHead);

const rules: Rule<ServedPage>[] = [
  {
    id: 'policy-value',
    title: 'The page’s policy cannot be read',
    severity: 'error',
    section: '6.1',
    file: 'page',
    *check({ page, declaration }) {
      for (const { tag, fault } of declaration.readings) {
        if (fault !== 'value' || !tag.inHead) continue;
        const written = tag.content?.trim() ?? '';
        const tuple = intendedTuple(tag);
        const custom = readCustom(written.replace(/^custom/i, 'custom'));
        const meant = tuple
          ? { policy: tuple, terms: null }
          : custom && { ...custom, terms: custom.terms ?? tag.notice };
        const fix = custom?.terms
          ? 'Write `custom` alone, and put the URL in `data-notice`.'
          : `Write ${meant ? code(meant.policy) : 'four digits, each 0 or 1, joined by slashes, or the word `custom`'}.`;
        yield {
          message: `The \`ames-policy\` tag is void: ${written ? `${code(written)} is neither a tuple nor \`custom\`` : 'its `content` is blank'}.`,
          fix,
          replacement: meant ? policyTag(meant) : undefined,
          replacementFrom: ['page'],
          at: locate(page, tag, 'content'),
        };
      }
    },
  },
  {
    id: 'policy-legend',
    title: 'The tuple lacks its legend',
    severity: 'error',
    section: '6.1',
    file: 'page',
    *check({ page, declaration }) {
      for (const { tag, fault } of declaration.readings) {
        const tuple = intendedTuple(tag);
        if (fault !== 'legend' || !tag.inHead || !tuple) continue;
        yield {
          message: `The \`ames-policy\` tag is void: \`data-positions\` is ${tag.positions === null ? 'missing' : code(tag.positions)}.`,
          fix: `Set \`data-positions\` to exactly \`${POSITIONS_LEGEND}\`, with the digits in that order.`,
          replacement: policyTag({ policy: tuple, terms: null }),
          at: locate(page, tag, 'data-positions'),
        };
      }
    },
  },
  {
    id: 'policy-outside-head',
    title: 'The policy tag is outside the head',
    severity: 'error',
    section: '6.1',
    file: 'page',
    *check({ page, declaration }) {
      const misplaced = declaration.readings.filter(({ tag }) => !tag.inHead);
      const closer = misplaced.length ? headCloser(page) : null;
      for (const { tag } of misplaced) {
        yield {
          message: `This \`ames-policy\` tag is void: it is in \`<body>\`${closer ? `, because ${closer} closed the head early` : ''}.`,
          fix: closer
            ? `Move the AMES tags above ${closer}, or move that out of the head.`
            : 'Move the tag into `<head>`.',
          at: locate(page, tag),
        };
      }
    },
  },
  {
    id: 'policy-conflict',
    title: 'The head has policies that disagree',
    severity: 'error',
    section: '6.1',
    file: 'page',
    *check({ page, declaration }) {
      if (!declaration.conflict) return;
      const tags = declaration.readings.filter(({ tag, stated }) => tag.inHead && stated);
      const values = [...new Set(tags.map(({ stated }) => code(`${stated?.policy} ${stated?.terms ?? ''}`)))];
      const message = `The page’s declaration is void: its \`ames-policy\` tags say ${listOf(values.slice(0, 4))}.`;
      for (const { tag } of tags.slice(1)) {
        yield {
          message,
          fix: 'Keep one tag. A theme and a plugin may each be adding their own.',
          at: locate(page, tag),
        };
      }
    },
  },
  {
    id: 'policy-repeated',
    title: 'The policy tag is repeated',
    severity: 'warning',
    section: '6.1',
    file: 'page',
    *check({ page, declaration }) {
      if (!declaration.stated) return;
      for (const { tag } of declaration.readings.filter((reading) => reading.tag.inHead).slice(1)) {
        yield {
          message: 'The head repeats its `ames-policy` tag. If one copy is ever changed, both become void.',
          fix: 'Keep one tag.',
          at: locate(page, tag),
        };
      }
    },
  },
  {
    id: 'policy-surplus',
    title: 'The policy tag has an attribute of the other state',
    severity: 'error',
    section: '6.1',
    file: 'page',
    *check({ page, declaration }) {
      for (const { tag, stated } of declaration.readings) {
        if (!stated || !tag.inHead || (isTuple(stated.policy) ? tag.notice : tag.positions) === null) continue;
        const [attribute, state] = isTuple(stated.policy) ? ['data-notice', 'a tuple'] : ['data-positions', '`custom`'];
        yield {
          message: `\`${attribute}\` is not allowed beside ${state}. The policy stands.`,
          fix: `Remove \`${attribute}\`.`,
          replacement: policyTag(stated),
          replacementFrom: ['page'],
          at: locate(page, tag, attribute),
        };
      }
    },
  },
  {
    id: 'policy-notice',
    title: 'The custom terms are not an absolute URL',
    severity: 'error',
    section: '6.1',
    file: 'page',
    *check({ page, declaration, url, staging }) {
      for (const { tag, stated } of declaration.readings) {
        if (stated?.policy !== 'custom' || !tag.inHead || tag.notice === null || isAbsoluteUrl(tag.notice.trim()))
          continue;
        const terms = tag.notice.startsWith('/') ? parseUrl(tag.notice, liveUrl(url, staging))?.href : undefined;
        yield {
          message: `\`data-notice\` is ${code(tag.notice)}, not an absolute URL, so \`custom\` stands without terms.`,
          fix: 'Give the full address of the terms, starting with `https://`.',
          replacement: terms && policyTag({ policy: 'custom', terms }),
          replacementFrom: ['page'],
          at: locate(page, tag, 'data-notice'),
        };
      }
    },
  },
  {
    id: 'policy-missing',
    title: 'The page has AMES links but no policy',
    severity: 'error',
    section: '6.1',
    file: 'page',
    *check({ page, declaration, link }) {
      const evidence = usageLinks(page.outline).find(({ href }) => pointsAtAmes(href)) ?? link?.tag;
      if (declaration.state !== 'absent' || !evidence) return;
      yield {
        message: `The page links ${evidence === link?.tag ? 'a `.ax.md`' : 'to AMES'} but has no \`ames-policy\` tag, so it declares nothing itself.`,
        fix: 'Add a `<meta name="ames-policy">` tag to the head.',
        at: locate(page, evidence),
      };
    },
  },
  {
    id: 'policy-misnamed',
    title: 'A tag looks like a misspelt policy',
    severity: 'warning',
    section: '6.1',
    file: 'page',
    *check({ page }) {
      for (const meta of page.outline.metas) {
        if (meta.name === 'ames-policy' || !/^ames\W?_?polic(?:y|ies)$/.test(meta.name || meta.property)) continue;
        const policy = intendedTuple(meta);
        yield {
          message: 'Agents ignore this tag: only `name="ames-policy"` declares a policy.',
          fix: 'Write `name="ames-policy"`.',
          replacement: policy ? policyTag({ policy, terms: null }) : undefined,
          at: locate(page, meta),
        };
      }
    },
  },
  {
    id: 'page-widening',
    title: 'A void policy leaves more permitted than it meant',
    severity: 'warning',
    section: '5.2',
    file: 'page',
    widens: true,
    *check({ page, declaration, answer }) {
      const voided = declaration.readings.filter(({ tag }) => !declaration.stated || !tag.inHead);
      const widened = voided[0] ? widenedUses(strictestIntent(voided), answer.policy) : [];
      if (!voided[0] || !widened.length) return;
      yield {
        message: `The void tag does not reserve ${listOf(widened)}: agents follow the ${answer.layer}’s ${code(answer.policy)} instead.`,
        fix: 'Correct the page’s `ames-policy` tag.',
        at: locate(page, voided[0].tag),
      };
    },
  },
  {
    id: 'usage-link-missing',
    title: 'The usage link is missing',
    severity: 'error',
    section: '6.1',
    file: 'page',
    *check({ page, declaration }) {
      const links = usageLinks(page.outline);
      const [reading] = declaration.readings;
      if (!reading || links.some(({ href }) => pointsAtAmes(href))) return;
      yield {
        message: links[0]
          ? `The \`automated-usage\` link points at ${code(links[0].href)}, so nothing ties the policy to AMES.`
          : 'The page has no `rel="automated-usage"` link to say which AMES version it follows.',
        fix: 'Add this link to the head.',
        replacement: USAGE_LINK,
        at: links[0]
          ? locate(page, links[0], 'href')
          : (spanOfElement(topElement(page, 'head')) ?? locate(page, reading.tag)),
      };
    },
  },
  {
    id: 'usage-link-version',
    title: 'The usage link names another version',
    severity: 'warning',
    section: '6.1',
    file: 'page',
    *check({ page }) {
      for (const link of usageLinks(page.outline)) {
        const version = versionIn(link.href);
        if (!pointsAtAmes(link.href) || version === AMES_VERSION) continue;
        yield {
          message: `The usage link names ${version ? `AMES ${code(version)}` : 'no AMES version'}. The page was read as ${AMES_VERSION}.`,
          fix: `If the page follows ${AMES_VERSION}, link to that version.`,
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
        const closer = headCloser(page);
        yield {
          message: `This link is in \`<body>\`${closer ? `, because ${closer} closed the head early` : ''}. Agents look for it in the head.`,
          fix: 'Move the link up, beside the `ames-policy` tag.',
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
          message: `Agents will not find ${code(tag.href)}: its link lacks \`rel="alternate"\` or \`type="text/markdown"\`.`,
          fix: 'Give the link both attributes.',
          replacement: isWebUrl(tag.href) || !tag.href.includes(':') ? exchangeLinkTag(tag.href) : undefined,
          replacementFrom: ['page'],
          at: locate(page, tag),
        };
      }
    },
  },
];

/** Each replacement above is a tag, which XHTML needs closed. */
export const headRules = rules.map(
  (rule): Rule<ServedPage> => ({
    ...rule,
    *check(served) {
      for (const { replacement, ...problem } of rule.check(served))
        yield {
          ...problem,
          replacement: replacement && served.page.syntax === 'xhtml' ? selfClosed(replacement) : replacement,
        };
    },
  }),
);
