import { NO_ZONE } from '../ames/containers';
import type { Container } from '../ames/outline';
import { align, invert, type Keys, UNPAIRED } from './align';

/** How the containers that were served relate to those in the tab. */
export interface TabMatch {
  tabOf: number[];
  servedOf: number[];
  /** Served containers that scripts moved elsewhere. */
  moved: number[];
}

type KeyOf = (container: Container) => string | null;

const identity = ({ tag, label, id }: Container): string => `${tag}\n${label}\n${id}`;
const ownName: KeyOf = (container) => (container.label || container.id ? identity(container) : null);
const withText: KeyOf = (container) => `${identity(container)}\n${container.override}\n${container.sample}`;

const LEVELS: KeyOf[] = [
  (container) => `${withText(container)}\n${container.classes}`,
  (container) => (container.sample || container.override ? withText(container) : null),
  ownName,
  (container) => (container.sample ? `${container.tag}\n${container.sample}` : null),
  (container) => `${identity(container)}\n${container.override}\n${container.classes}`,
  withText,
  (container) => (container.classes ? `${identity(container)}\n${container.classes}` : null),
  ({ tag, label, override }) => (label || override ? `${tag}\n${label}\n${override}` : null),
];

/** The unpaired containers whose key no other unpaired one shares. */
function uniqueLeftovers(containers: Container[], partners: number[], keyOf: KeyOf): Map<string, number> {
  const found = new Map<string, number>();
  containers.forEach((container, index) => {
    const key = partners[index] === UNPAIRED ? keyOf(container) : null;
    if (key !== null) found.set(key, found.has(key) ? UNPAIRED : index);
  });
  return found;
}

const byLabel: KeyOf = ({ label }) => label || null;
const strict: KeyOf = (container) => (container.sample || ownName(container) ? withText(container) : null);

/** Gives a key only to a container that is the only one with it on both sides. */
function twinsBy(keyOf: KeyOf, served: Container[], tab: Container[]): KeyOf {
  const sides = [served, tab].map((containers) =>
    uniqueLeftovers(containers, new Array<number>(containers.length).fill(UNPAIRED), keyOf),
  );
  return (container) => {
    const key = keyOf(container);
    return key !== null && sides.every((side) => (side.get(key) ?? UNPAIRED) !== UNPAIRED) ? key : null;
  };
}

export function matchTab(served: Container[], tab: Container[]): TabMatch {
  // A container with exactly one twin pairs with nothing else, so that a move never puts a box on its neighbour.
  const namesake = twinsBy(byLabel, served, tab);
  const twin = twinsBy(strict, served, tab);
  const levels = LEVELS.map((keyOf) => (): Keys => {
    const key: KeyOf = (container) => namesake(container) ?? twin(container) ?? keyOf(container);
    return [served.map(key), tab.map(key)];
  });
  const tabOf = align(served.length, tab.length, levels);
  const servedOf = invert(tabOf, tab.length);

  const moved: number[] = [];
  for (const keyOf of [namesake, strict, ownName]) {
    const inTab = uniqueLeftovers(tab, servedOf, keyOf);
    for (const [key, index] of uniqueLeftovers(served, tabOf, keyOf)) {
      const partner = inTab.get(key) ?? UNPAIRED;
      if (index === UNPAIRED || partner === UNPAIRED) continue;
      tabOf[index] = partner;
      servedOf[partner] = index;
      moved.push(index);
    }
  }
  return { tabOf, servedOf, moved };
}

/** For each container in the tab: its served zone, or for one that scripts added, the nearest served zone around it. */
export function nearestServedZones(tab: Container[], { servedOf }: TabMatch): number[] {
  const zones: number[] = [];
  for (const [index, { parent }] of tab.entries()) {
    const own = servedOf[index] ?? UNPAIRED;
    zones.push(own === UNPAIRED ? (zones[parent] ?? NO_ZONE) : own);
  }
  return zones;
}
