import { browser } from 'wxt/browser';
import { USES } from '../../engine/ames/policy';
import { stateOfAllUses, usesThatAre } from '../../engine/ames/uses';
import type { Report } from '../../engine/report/report';
import { describePolicy, STATE_WORDS, USE_WORDS } from '../../engine/words/uses';

export interface Badge {
  text: string;
  colour: string;
  title: string;
}

const NAME = 'AMES Inspector';
const STATE_BADGES = {
  custom: { text: '§', colour: '#7138c9' },
  none: { text: '–', colour: '#5b6472' },
  unknown: { text: '?', colour: '#8a5a00' },
};

/** The gravest first. */
const DOUBTS = [
  { state: 'disputed', sign: '≠', colour: '#a3176b' },
  { state: 'unknown', sign: '?', colour: '#8a5a00' },
  { state: 'partly', sign: '½', colour: '#b4470b' },
] as const;

export function badgeFor({ uses }: Report): Badge {
  const whole = stateOfAllUses(uses);
  if (whole) return { ...STATE_BADGES[whole], title: describePolicy(whole) };
  // A toolbar has room for three characters, so the badge counts the plain yeses and its title names each use.
  const permitted = usesThatAre('permitted', uses).length;
  const doubt = DOUBTS.find(({ state }) => usesThatAre(state, uses).length);
  return {
    text: doubt ? `${permitted || ''}${doubt.sign}` : `${permitted}/4`,
    colour: doubt?.colour ?? '#171c26',
    title: USES.map((use) => `${USE_WORDS[use].plain} ${STATE_WORDS[uses[use].state].toLowerCase()}`).join(', '),
  };
}

/** The browser itself clears a tab's badge when it loads another document. */
export async function setBadge(tabId: number, badge: Badge | null): Promise<void> {
  await Promise.allSettled([
    browser.action.setBadgeText({ tabId, text: badge?.text ?? '' }),
    browser.action.setTitle({ tabId, title: badge ? `${NAME}: ${badge.title}` : NAME }),
    badge && browser.action.setBadgeBackgroundColor({ tabId, color: badge.colour }),
    badge && browser.action.setBadgeTextColor({ tabId, color: '#ffffff' }),
  ]);
}
