// What the page's policy tag says.
import { intendedTuple } from '../ames/page-declaration';
import { isTuple, POSITIONS_LEGEND } from '../ames/policy';
import { policyTag } from '../ames/snippets';
import { isAbsoluteUrl, parseUrl, productionUrl } from '../ames/urls';
import { readCustom } from '../ames/values';
import { locate } from '../parse/page';
import type { ServedPage } from '../resolve/deployment';
import { code, from, say } from '../words/message';
import type { Rule } from './rule';
import { FOUR_DIGITS, valueOrBlank } from './wording';

const IGNORED = say`The {ames-policy} tag is invalid, so agents ignore it`;

export const policyTagRules: Rule<ServedPage>[] = [
  {
    id: 'policy-value',
    title: 'The page’s policy cannot be read',
    severity: 'error',
    section: '6.1',
    file: 'page',
    regenerates: 'afterwards',
    *check({ page, declaration }) {
      for (const { tag, fault } of declaration.readings) {
        if (fault !== 'value' || !tag.inHead) continue;
        const written = tag.content?.trim() ?? '';
        const tuple = intendedTuple(tag);
        const custom = readCustom(written.replace(/^custom/i, 'custom'));
        const meant = tuple
          ? { policy: tuple, terms: null }
          : custom && { ...custom, terms: custom.terms ?? tag.notice };
        const expected = meant ? code(meant.policy) : say`${FOUR_DIGITS}, or {custom} for your own terms`;
        yield {
          message: say`${IGNORED}: its {content} is ${valueOrBlank(written, 'page')}.`,
          fix: custom?.terms
            ? say`Write {custom} alone, and put the address of your terms in {data-notice}.`
            : say`Write ${expected}.`,
          replacement: meant ? policyTag(meant) : undefined,
          replacementFrom: ['page'],
          at: locate(page, tag, 'content'),
        };
      }
    },
  },
  {
    id: 'policy-legend',
    title: 'The policy tag does not say what its digits stand for',
    severity: 'error',
    section: '6.1',
    file: 'page',
    regenerates: 'afterwards',
    *check({ page, declaration }) {
      for (const { tag, fault } of declaration.readings) {
        const tuple = intendedTuple(tag);
        if (fault !== 'legend' || !tag.inHead || !tuple) continue;
        const written = tag.positions === null ? 'missing' : valueOrBlank(tag.positions, 'page');
        yield {
          message: say`${IGNORED}: {data-positions} is ${written}.`,
          fix: say`Set {data-positions} to exactly ${code(POSITIONS_LEGEND)}, and write the digits in that order.`,
          replacement: policyTag({ policy: tuple, terms: null }),
          at: locate(page, tag, 'data-positions'),
        };
      }
    },
  },
  {
    id: 'policy-surplus',
    title: 'The policy tag has an attribute that does not belong with its value',
    severity: 'error',
    section: '6.1',
    file: 'page',
    *check({ page, declaration }) {
      for (const { tag, stated } of declaration.readings) {
        if (!stated || !tag.inHead || (isTuple(stated.policy) ? tag.notice : tag.positions) === null) continue;
        const attribute = isTuple(stated.policy) ? 'data-notice' : 'data-positions';
        const suits = isTuple(stated.policy) ? say`your own terms ({custom})` : 'a policy of four digits';
        yield {
          message: say`${code(attribute)} belongs only with ${suits}. Agents still follow the policy.`,
          fix: say`Remove ${code(attribute)}.`,
          replacement: policyTag(stated),
          replacementFrom: ['page'],
          at: locate(page, tag, attribute),
        };
      }
    },
  },
  {
    id: 'policy-notice',
    title: 'The address of your own terms is not a full address',
    severity: 'error',
    section: '6.1',
    file: 'page',
    regenerates: 'afterwards',
    *check({ page, declaration, url, staging }) {
      for (const { tag, stated } of declaration.readings) {
        if (stated?.policy !== 'custom' || !tag.inHead || tag.notice === null || isAbsoluteUrl(tag.notice.trim()))
          continue;
        const terms = tag.notice.startsWith('/') ? parseUrl(tag.notice, productionUrl(url, staging))?.href : undefined;
        yield {
          message: say`{data-notice} is ${from.page.url(tag.notice)}, which is not a full address. Agents learn that your own terms apply, but not where they are.`,
          fix: say`Give the full address of the terms, starting with {https://}.`,
          replacement: terms && policyTag({ policy: 'custom', terms }),
          replacementFrom: ['page'],
          at: locate(page, tag, 'data-notice'),
        };
      }
    },
  },
];
