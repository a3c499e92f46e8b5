import { parseUrl, withoutQuery } from './urls';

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

const JWT_OR_KEY = /^eyJ|^[A-Za-z\d]{24,}$/;
const SLUG = /^[a-z\d]+(?:[-_.][a-z\d]+)+$/;

/** As in `/reset-password/…`, where the step before says what the next one is. */
function isNamedToken(step: string, before = ''): boolean {
  return TOKEN_WORDS.test(wordsOf(before)) && step.length >= 16 && (looksRandom(step) || !SLUG.test(step));
}

/** A second request could spend a one-time link, so the user is asked first. */
export function carriesToken(url: string): boolean {
  const { pathname, searchParams } = new URL(url);
  const steps = pathname.split('/');
  return (
    [...searchParams].some(([name, value]) => isToken(name, value)) ||
    steps.some((step, index) => isNamedToken(step, steps[index - 1]))
  );
}

/** Calls `replace` for each part of an address that may be a secret, and says whether it is a token. */
function replaceSecrets(url: string, replace: (secret: string, isToken: boolean) => string): string {
  const parsed = parseUrl(url);
  if (!parsed) return url;
  function inPair(pair: string): string {
    const [, name = '', value = ''] = /^([^=]*)=([^=].*)$/s.exec(pair) ?? [];
    // With no value, the name may itself be a token, perhaps padded with equals signs.
    if (!value) return pair && !/^[\w-]{1,15}=?$/.test(pair) ? replace(pair, true) : pair;
    return `${name}=${replace(value, isToken(name, value))}`;
  }
  const inPairs = (pairs: string): string => pairs.split('&').map(inPair).join('&');
  const steps = parsed.pathname.split('/').map((whole, index, all) => {
    const [step = '', ...parameters] = whole.split(';');
    const isSecret = looksRandom(step) || JWT_OR_KEY.test(step) || isNamedToken(step, all[index - 1]);
    return [isSecret ? replace(step, true) : step, ...parameters.map(inPair)].join(';');
  });
  if (parsed.password) replace(parsed.password, true);
  const query = parsed.search && `?${inPairs(parsed.search.slice(1))}`;
  const fragment = parsed.hash.includes('=') ? `#${inPairs(parsed.hash.slice(1))}` : parsed.hash;
  return `${parsed.protocol}//${parsed.host}${steps.join('/')}${query}${fragment}`;
}

/** An address without its credentials and its tokens, or without any of its query's values. */
export function withoutSecrets(url: string, extent: 'tokens' | 'values'): string {
  return replaceSecrets(url, (secret, isToken) => (isToken || extent === 'values' ? '…' : secret));
}

/** The tokens of an address, as it spells them and decoded. */
export function tokensIn(url: string): string[] {
  const tokens: string[] = [];
  replaceSecrets(url, (secret, isToken) => {
    if (isToken) tokens.push(secret, new URLSearchParams(`=${secret}`).get('') ?? '');
    return secret;
  });
  return tokens;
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
