// What a page marks `isAccessibleForFree: false`.
import type { ParsedPage } from '../parse/page';
import { isRecord } from '../parse/yaml';
import { linkedData } from './metadata';

const isFalse = (value: unknown): boolean =>
  value === false || (typeof value === 'string' && /^(?:https?:\/\/schema\.org\/)?false$/i.test(value.trim()));

export function isPaywalled(page: ParsedPage): boolean {
  const things = linkedData(page).flatMap((thing) => [thing, thing.hasPart].flat());
  if (things.some((thing) => isRecord(thing) && isFalse(thing.isAccessibleForFree))) return true;
  return page.outline.metas.some(
    ({ name, property, content }) => [name, property].includes('isaccessibleforfree') && isFalse(content),
  );
}
