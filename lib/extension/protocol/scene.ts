// Describes what the overlay shows. Views build a scene from a report; the page only paints it.
import { isTuple, type Policy, USES, type Use, widenedUses } from '../../engine/ames/policy';
import { type Permissions, stateAt } from '../../engine/ames/uses';
import { explainZone, isNotable, type Report, shownVerdict, type Verdict, type Zone } from '../../engine/report/report';
import { clip } from '../../engine/text/strings';
import { describePolicy, labelOfUse, listOfUses } from '../../engine/words/uses';

export interface BoxStyle {
  colour: string;
  policy: Policy;
  override: boolean;
  content: boolean;
  faulty: boolean;
  explanation: string;
}

export interface SceneZone {
  /** Its index among the tab's containers, or -1 once it is gone. */
  inTab: number;
  name: string;
  style: number;
  /** Zones without a box are still there to highlight and pick. */
  boxed: boolean;
  /** With a lens: whether the zone's own content is permitted for its use. */
  permitted?: boolean;
}

export interface Scene {
  /** The snapshot that the zones' indexes refer to. */
  snapshot: string;
  /** It shows a config that the page does not have. */
  isPreview?: boolean;
  title: string;
  legend: { colour: string; policy: Policy; text: string }[];
  styles: BoxStyle[];
  zones: SceneZone[];
  /** `dims` is false where the page and every zone permit the use. */
  lens: { caption: string; permitsPage: boolean; dims: boolean } | null;
}

export interface SceneOptions {
  /** The legend's heading, which says so when the answers are not confirmed. */
  title: string;
  allZones?: boolean;
  lens?: Use | null;
}

// Each keeps white text above a contrast of 4.5.
const PAGE_COLOUR = '#1d5fd1';
const STATE_COLOURS: Partial<Record<Policy, string>> = { custom: '#7138c9', none: '#5b6472', unknown: '#5b6472' };
const NARROWER_COLOURS = ['#b4470b', '#b91c5c', '#8a5a00', '#8f2d9e'];
const WIDER_COLOURS = ['#0b7a4b', '#0e7481', '#4d7010'];

function colourPolicies({ policy: page, zones }: Verdict): Map<Policy, string> {
  const colours = new Map([[page, STATE_COLOURS[page] ?? PAGE_COLOUR]]);
  const used = { narrower: 0, wider: 0 };
  for (const { policy } of zones) {
    if (colours.has(policy)) continue;
    const colour = widenedUses(policy, page).length
      ? NARROWER_COLOURS[used.narrower++ % NARROWER_COLOURS.length]
      : WIDER_COLOURS[used.wider++ % WIDER_COLOURS.length];
    colours.set(policy, colour ?? PAGE_COLOUR);
  }
  return colours;
}

function describeAmendments(place: Permissions): string {
  const disputed = USES.filter((use) => stateAt(place, use) === 'disputed');
  if (disputed.length) return `Disputed: ${listOfUses(disputed)}.`;
  return isTuple(place.policy) && place.amended ? 'Not confirmed by the .ax.md.' : '';
}

function styleOf(zone: Zone, colour: string): BoxStyle {
  const remarks = [
    describeAmendments(zone),
    zone.content && 'It is the main content.',
    zone.faulty && 'It has findings.',
  ];
  return {
    colour,
    policy: zone.policy,
    override: zone.layer === 'zone',
    content: zone.content === true,
    faulty: zone.faulty === true,
    explanation: [describePolicy(zone.policy), explainZone(zone), ...remarks].filter(Boolean).join(' '),
  };
}

function describeLens(verdict: Verdict, use: Use): Scene['lens'] {
  const permits = (place: Permissions): boolean => stateAt(place, use) === 'permitted';
  const places = [verdict, ...verdict.zones];
  const dims = !places.every(permits);
  let caption = 'permitted everywhere, so nothing is dimmed';
  if (dims) caption = 'only bright text and media are permitted. The rest is not, or that is not certain';
  if (!places.some(permits)) caption = 'nothing here is known to be permitted, so all is dimmed';
  return { caption: `${labelOfUse(use)}: ${caption}.`, permitsPage: permits(verdict), dims };
}

export function describeScene(
  verdict: Verdict,
  snapshot: string,
  { title, allZones = false, lens = null }: SceneOptions,
): Scene {
  const colours = colourPolicies(verdict);
  const showsAll = allZones || !verdict.zones.some(isNotable);
  const styles: BoxStyle[] = [];
  const styleIndexes = new Map<string, number>();

  const zones = verdict.zones.map((zone): SceneZone => {
    const key = `${zone.policy} ${zone.layer} ${zone.override === null} ${zone.content} ${zone.faulty} ${zone.amended && describeAmendments(zone)}`;
    const style = styleIndexes.get(key) ?? styles.push(styleOf(zone, colours.get(zone.policy) ?? PAGE_COLOUR)) - 1;
    styleIndexes.set(key, style);
    const isLandmark = zone.tag !== 'div' || allZones;
    return {
      inTab: zone.inTab ?? -1,
      name: clip(zone.name, 32),
      style,
      boxed: isNotable(zone) || (showsAll && isLandmark),
      ...(lens && { permitted: stateAt(zone, lens) === 'permitted' }),
    };
  });

  const places: Permissions[] = [verdict, ...verdict.zones];
  const legend = [...colours].map(([policy, colour]) => {
    const amended = places.find((place) => place.policy === policy && place.amended);
    return { colour, policy, text: `${describePolicy(policy)} ${amended ? describeAmendments(amended) : ''}`.trim() };
  });
  return {
    snapshot,
    title,
    legend,
    styles,
    zones,
    lens: lens && describeLens(verdict, lens),
  };
}

export function sceneOfReport(report: Report, snapshot: string, options: Omit<SceneOptions, 'title'> = {}): Scene {
  const title = report.inBrowser ? 'In your browser, unconfirmed' : 'AMES zones';
  return describeScene(shownVerdict(report), snapshot, { title, ...options });
}
