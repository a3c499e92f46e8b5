import type { Stated } from '../ames/policy';
import { type Answer, isTuple, permits, sameStatement, stricterOf, USES, widenedUses } from '../ames/policy';
import { permissionsBlock, policyTag } from '../ames/snippets';
import { locate } from '../parse/page';
import type { Exchange } from '../resolve/deployment';
import { from, say } from '../words/message';
import { listOfUses } from '../words/uses';
import type { AgreementContext } from './agreement';
import type { FindingInit, Rule } from './rule';
import { nameStatement, originOf } from './wording';

const hasOnePointer = (a: Answer, b: Answer): boolean =>
  a.policy === b.policy && (a.terms === null) !== (b.terms === null);

/** Whichever file permits more gives way. */
function tightening({ answer, declaration, page }: Exchange, stated: Stated): Omit<FindingInit, 'message'> {
  const [html, own] = [answer.policy, stated.policy];
  const both = isTuple(html) && isTuple(own) ? { policy: stricterOf(html, own), terms: null } : null;
  if (widenedUses(html, own).length || !widenedUses(own, html).length) {
    const wanted = both ?? declaration.stated;
    return {
      fix: say`Tighten the manifest’s {permissions} to match the page. If you meant to permit more, change the {ames-policy} tag.`,
      replacement: wanted ? permissionsBlock(wanted) : undefined,
      replacementFrom: ['page'],
    };
  }
  const [tag, second] = declaration.readings;
  const at = tag && !second && declaration.stated ? locate(page, tag.tag, 'content') : undefined;
  const replacement = at ? `content="${both?.policy}"` : policyTag(stated);
  return {
    fix: say`Tighten the page to match, in its {ames-policy} tag. If you meant to permit more, change the manifest’s {permissions}.`,
    counterpart: { file: 'page', ...(both && { at, replacement }) },
    regenerates: null,
  };
}

export const permissionRules: Rule<AgreementContext>[] = [
  {
    id: 'permissions-disagree',
    title: 'The .ax.md and the page give different permissions',
    severity: 'error',
    section: '6.1',
    file: 'exchange',
    regenerates: 'instead',
    *check(context) {
      const { manifest, answer } = context;
      const { stated, yaml } = manifest;
      if (!stated || answer.policy === 'unknown' || sameStatement(stated, answer) || hasOnePointer(stated, answer))
        return;
      const widened = widenedUses(answer.policy, stated.policy);
      const declarer =
        answer.layer === 'site' ? 'the page has no policy of its own, and the site’s default is' : 'the HTML declares';
      const other =
        answer.policy === 'none'
          ? 'the HTML has no valid AMES declaration'
          : say`${declarer} ${nameStatement(answer, originOf(answer))}`;
      const risk = widened.length
        ? `Agents may follow either, and only the .ax.md permits ${listOfUses(widened)}.`
        : 'Agents may follow either.';
      yield {
        message: say`The .ax.md declares ${nameStatement(stated, 'exchange')}, but ${other}. ${risk}`,
        ...tightening(context, stated),
        at: yaml.fieldSpan(['permissions']),
        widens: true,
      };
    },
  },
  {
    id: 'terms-on-one-side',
    title: 'Only one file says where your terms are',
    severity: 'warning',
    section: '6.1',
    file: 'exchange',
    *check({ manifest: { stated, yaml }, answer }) {
      if (!stated || !hasOnePointer(stated, answer)) return;
      const [giving, silent] = stated.terms ? ['.ax.md', 'HTML'] : ['HTML', '.ax.md'];
      const terms = stated.terms ? from.exchange.url(stated.terms) : from[originOf(answer)].url(answer.terms ?? '');
      yield {
        message: say`The ${giving} points to your terms at ${terms}, but an agent that reads only the ${silent} is not told where they are.`,
        fix: say`Give the same address in the manifest’s {permissions} and in the policy tag’s {data-notice}.`,
        replacement: answer.terms ? permissionsBlock({ policy: 'custom', terms: answer.terms }) : undefined,
        replacementFrom: ['page', 'site'],
        at: yaml.fieldSpan(['permissions']),
      };
    },
  },
];

export const fallbackRules: Rule<Exchange>[] = [
  {
    id: 'manifest-widening',
    title: 'An invalid manifest leaves more permitted than the page does',
    severity: 'warning',
    section: '5.2',
    file: 'exchange',
    widens: true,
    *check({ manifest, frontMatter, alone, answer, zones }) {
      if (manifest?.stated || answer.policy === 'unknown') return;
      const policies = new Set([answer.policy, ...zones.map(({ policy }) => policy)]);
      const widened = USES.filter((use) => permits(alone, use) && [...policies].some((one) => !permits(one, use)));
      if (!widened.length) return;
      yield {
        message: say`The manifest’s permissions are invalid, so an agent that reads only the .ax.md uses the site’s default, which permits ${listOfUses(widened)}.`,
        fix: say`Correct the manifest’s {permissions}.`,
        at: manifest?.yaml.keySpan(['permissions']) ?? frontMatter.opening,
      };
    },
  },
];
