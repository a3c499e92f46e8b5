import { readTuple, type Stated } from './policy';
import { isAbsoluteUrl } from './urls';

/** `custom`, alone or followed by one absolute URL. */
export function readCustom(value: string): Stated | null {
  const [keyword, terms, ...rest] = value.trim().split(/\s+/);
  const valid = keyword === 'custom' && rest.length === 0 && (terms === undefined || isAbsoluteUrl(terms));
  return valid ? { policy: 'custom', terms: terms ?? null } : null;
}

export function readStatement(value: string): Stated | null {
  const tuple = readTuple(value);
  return tuple ? { policy: tuple, terms: null } : readCustom(value);
}

export function isLanguageTag(value: string): boolean {
  if (/^[xi](?:-[a-z\d]{1,8})+$/i.test(value)) return true;
  // Intl knows no extended language subtags, as in zh-cmn-Hans, and takes any word for a language.
  const tag = value.replace(/^([a-z]{2,3})-[a-z]{3}(?=-|$)/i, '$1');
  try {
    return /^[a-z]{2,3}(?:-|$)/i.test(tag) && Intl.getCanonicalLocales(tag).length === 1;
  } catch {
    return false;
  }
}

const TIME =
  /^(?:[01]\d|2[0-3])(?::?[0-5]\d(?::?(?:[0-5]\d|60)(?:[.,]\d+)?)?)?(?:Z|[+-](?:[01]\d|2[0-3])(?::?[0-5]\d)?)?$/;

/** An ISO 8601 calendar date that exists, with or without a time. */
export function isIsoDate(value: string): boolean {
  if (/^\d{4}(?:-(?:0[1-9]|1[0-2]))?$/.test(value)) return true;
  const [, year, , month, day, time] = /^(\d{4})(-?)(\d\d)\2(\d\d)(?:T(.+))?$/.exec(value) ?? [];
  const date = `${year}-${month}-${day}`;
  return new Date(date).toJSON()?.startsWith(date) === true && (time === undefined || TIME.test(time));
}
