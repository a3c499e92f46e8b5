// The other way out of a widening: the rules are tightened until they say what is live.
import { isTuple, stricterOf, type Tuple } from '../ames/policy';
import { inlineStatement } from '../ames/snippets';
import { notWiderThan } from '../write/declared';
import { cappedBy, statedIn } from '../write/settings';
import { siteDefaultIn } from '../write/site-file';
import type { SiteRules, ZoneRule } from '../write/site-rules';
import { choicesIn, isPositional, type Scope, withChoices } from './scope';
import { Selectors } from './selectors';
import { addressOf, parseServed, type Served, type Written, writeServed } from './served';

/** Each costs a search of the page. The rest stay listed, for the next time. */
const MAX_ZONES = 100;

function withZone(rules: SiteRules, scope: Scope, address: string, rule: ZoneRule & { policy: Tuple }): SiteRules {
  const { zones = [] } = choicesIn(rules, scope, address);
  const present = zones.find(({ select }) => select === rule.select);
  const policy = isTuple(present?.policy) ? stricterOf(present.policy, rule.policy) : rule.policy;
  const changed = { ...rule, ...present, policy };
  return withChoices(rules, scope, address, {
    zones: present ? zones.map((zone) => (zone === present ? changed : zone)) : [...zones, changed],
  });
}

/** A zone's present rule is tightened. One with no rule gets its own, so that no other zone is given its policy. */
function keepZones(rules: SiteRules, scope: Scope, served: Served, { page, settings, result }: Written): SiteRules {
  const selectors = new Selectors(parseServed(served), served.url);
  const address = addressOf(served, page);
  let kept = rules;
  for (const { scope: zone } of result.widenings.slice(0, MAX_ZONES)) {
    if (typeof zone !== 'number') continue;
    const [container, node] = [page.outline.containers[zone], selectors.elementOf(zone)];
    const policy = result.containers[zone]?.override ?? result.stated.policy;
    if (!container || !node || !isTuple(policy)) continue;
    const selects = ({ select }: ZoneRule): boolean =>
      result.selection.found.get(select)?.some((match) => match === page.nodes[container.node]) ?? false;
    const ruled = settings.zones.find((rule) => rule.policy && selects(rule));
    const proposal = ruled ? { select: ruled.select, isStable: !isPositional(ruled.select) } : selectors.propose(node);
    if (!proposal) continue;
    const rule = { select: proposal.select, ...(!ruled && container.label && { name: container.name }), policy };
    kept = withZone(kept, proposal.isStable ? scope : 'page', address, rule);
  }
  return kept;
}

function keepIn(scope: Scope, served: Served, rules: SiteRules): SiteRules {
  const written = writeServed(served, rules);
  const { page, result, widenings } = written;
  if (!widenings.some((widening) => widening.scope === 'page')) return keepZones(rules, scope, served, written);
  const address = addressOf(served, page);
  const wanted = statedIn(rules.policy);
  // The site's policy may be stricter than the exception that was held back.
  const stated =
    scope === 'site' ? notWiderThan(isTuple(wanted.policy) ? wanted : result.stated, [result.stated]) : result.stated;
  const { zones } = choicesIn(rules, scope, address);
  // As in the files that were held back, no zone hands back what the page withholds.
  const capped = zones && isTuple(stated.policy) ? { zones: cappedBy(zones, stated.policy) } : {};
  const kept = withChoices(rules, scope, address, { policy: inlineStatement(stated), ...capped });
  return keepZones(kept, scope, served, writeServed(served, kept));
}

export function keepLive(served: Served, rules: SiteRules, scope: Scope): SiteRules {
  // This page's exceptions can overrule what was tightened for the site.
  const kept = keepIn('page', served, scope === 'site' ? keepIn('site', served, rules) : rules);
  const { site } = writeServed(served, kept);
  const held = site?.widenings.length ? siteDefaultIn(site.text, rules.site) : null;
  return held ? { ...kept, sitePolicy: inlineStatement(held) } : kept;
}
