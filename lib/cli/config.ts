import { existsSync, readFileSync } from 'node:fs';
import { FIXED_CHECKS, SITE_CHECKS } from '../engine/check/issue';
import { decodeText } from '../engine/gather/text';
import { RULE_GROUPS } from '../engine/rules';
import { parseRules, RulesError, type SiteRules } from '../engine/write/site-rules';
import { messageOf, UsageError } from './errors';

export interface Config {
  path: string;
  rules: SiteRules;
}

export const ADJUSTABLE_RULES = [
  ...Object.values(RULE_GROUPS).flatMap((group) => group.map(({ id }) => id)),
  ...Object.keys(SITE_CHECKS).filter((id) => !FIXED_CHECKS.includes(id)),
];

export function loadConfig(path: string): Config {
  try {
    const rules = parseRules(decodeText(readFileSync(path)));
    const unknown = Object.keys(rules.rules ?? {}).filter((id) => !ADJUSTABLE_RULES.includes(id));
    if (unknown.length)
      throw new RulesError(unknown.map((id) => `rules.${id} is not a rule whose severity can be set.`).join('\n'));
    return { path, rules };
  } catch (error) {
    if (!existsSync(path)) throw new UsageError(`There is no ${path}.`);
    throw new UsageError(`${path} cannot be used.\n${messageOf(error).replace(/^/gm, '  ')}`);
  }
}

export function findConfig(candidates: string[]): Config | null {
  const path = candidates.find(existsSync);
  return path ? loadConfig(path) : null;
}
