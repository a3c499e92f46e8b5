// What a publisher must know about the files, beyond what the writer and the validator say.

import { hostOf, isWebUrl } from '../ames/urls';
import { isPrivateUrl } from '../gather/guard';
import { from, listOfParts, type Message, say } from '../words/message';
import { readEarlier } from '../write/earlier';
import type { SiteRules } from '../write/site-rules';
import { choicesIn } from './scope';
import { addressOf, type Served, siteFileText, type Written } from './served';

const MAX_HOSTS = 3;

/** An address in a translation's prose or code is the page's own words, so of its body only the links count. */
function privateAddresses({ site }: SiteRules, { result, site: siteFile }: Written): Message[] {
  const markdown = result.exchange?.text ?? '';
  const head = [site, ...result.tags, siteFile?.text, markdown.slice(0, readEarlier(markdown)?.bodyStart)].join('\n');
  const addresses = [
    ...(head.match(/https?:\/\/[^\s"<>]+/g) ?? []),
    ...(markdown.match(/(?<=\]\(<?)https?:\/\/[^\s)>]+/g) ?? []),
  ];
  const hosts = [...new Set(addresses.filter((url) => isWebUrl(url) && isPrivateUrl(url)).map(hostOf))];
  if (!hosts.length) return [];
  const names = listOfParts(hosts.slice(0, MAX_HOSTS).map(from.page.name));
  const fix = isPrivateUrl(site)
    ? 'Under Tools, check this as a copy of your live site.'
    : 'Correct them in the page or the rules.';
  return [say`The files have addresses at ${names}, which no one else can reach. ${fix}`];
}

export function adviceOn(served: Served, rules: SiteRules, written: Written): Message[] {
  const { exchange, selection } = written.result;
  const linked = served.files.exchange;
  const address = addressOf(served, written.page);
  const advice = privateAddresses(rules, written);
  if (!exchange && linked?.state === 'found')
    advice.push(
      say`Take down ${from.page.url(linked.url)}, and its sitemap and {llms.txt} lines. It stays public when the page no longer links it.`,
    );
  if (rules.sitePolicy && siteFileText(served) === null)
    advice.push(say`No site file is offered, because the present one could not be read and may permit less.`);
  if (exchange && !linked && new URL(served.url).search && !new URL(address).search)
    advice.push(
      say`The query in this page’s address was left out of the file’s name. If it selects the page, give the page a canonical link that has it.`,
    );
  for (const { select, policy } of choicesIn(rules, 'page', address).zones ?? [])
    if (policy && !selection.found.get(select)?.length)
      advice.push(
        say`This page’s zone ${from.user.name(select)} matches nothing, so its policy is not applied. Pick the zone again if it has moved.`,
      );
  return advice;
}
