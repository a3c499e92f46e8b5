// Each container's `data-ames`: what the rules call it, and a name for the main content that selects nothing else.
import { isZoneName, zoneName } from '../ames/containers';
import type { Container } from '../ames/outline';

export interface Naming {
  containers: Container[];
  /** What `content.zone` lists. */
  contentNames: string[];
}

const renamed = (container: Container, label: string | null): Container =>
  label === container.label ? container : { ...container, label, name: zoneName(container.tag, label) };

/** A name that is not valid is spelled as agents read it. */
function repaired({ label, name }: Container): string | null {
  if (label === null || isZoneName(label)) return label;
  return label ? name : null;
}

export function nameZones(original: Container[], ruled: Map<number, string>, content: ReadonlySet<number>): Naming {
  const named = original.map((container, zone) => renamed(container, ruled.get(zone) ?? repaired(container)));
  const elsewhere = new Set(named.flatMap(({ name }, zone) => (content.has(zone) ? [] : name)));
  let free = 'content';
  for (let number = 2; elsewhere.has(free); number++) free = `content-${number}`;
  const containers = named.map((container, zone) =>
    content.has(zone) && elsewhere.has(container.name) ? renamed(container, free) : container,
  );
  return { containers, contentNames: [...new Set([...content].flatMap((zone) => containers[zone]?.name ?? []))] };
}
