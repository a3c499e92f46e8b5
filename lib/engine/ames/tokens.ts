import { withoutQuery } from './urls';

const TOKEN_WORDS =
  /token|secret|passw|signature|session|apikey|credential|(?:^|[^a-z])(?:auth|authorization|code|key|sig|sid|otp|nonce|ticket|jwt|pwd|magic|reset|invite|confirm|verify|unsubscribe|hmac)(?:[^a-z]|$)/;
const TRACKING_NAME = /^(?:utm_\w+|[a-z]*clid|srsltid|_ga|_gl|[gw]braid|mc_[ce]id|igshid|mkt_tok|_hs\w+)$/;
const PREVIEW_NAME = /^(?:preview|draft)(?:_|$)/;

function looksRandom(value: string): boolean {
  // A slug's words are short; a token has a long run of mixed letters and digits, or is a UUID.
  const runs = value.match(/[a-z\d]{20,}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/gi) ?? [];
  return runs.some((run) => /\d/.test(run) && /[a-z]/i.test(run));
}

const wordsOf = (name: string): string => name.replace(/([a-z])([A-Z])/g, '$1_$2').toLowerCase();
const isTracking = (name: string): boolean => TRACKING_NAME.test(wordsOf(name));

function isToken(name: string, value: string): boolean {
  if (isTracking(name)) return false;
  return looksRandom(name) || (value !== '' && (TOKEN_WORDS.test(wordsOf(name)) || looksRandom(value)));
}

/** A second request could spend a one-time link, so the user is asked first. */
export function carriesToken(url: string): boolean {
  return [...new URL(url).searchParams].some(([name, value]) => isToken(name, value));
}

/** The address to publish: a query may select the page, so only its tracking, preview and token-like parameters go. */
export function publicUrl(url: string): string {
  const isPublic = (pair: string): boolean =>
    [...new URLSearchParams(pair)].some(
      ([name, value]) => !isTracking(name) && !PREVIEW_NAME.test(name) && !isToken(name, value),
    );
  const query = new URL(url).search.slice(1).split('&').filter(isPublic).join('&');
  return `${withoutQuery(url)}${query && `?${query}`}`;
}
