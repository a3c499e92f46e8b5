import { policyTags } from '../ames/head';
import type { Outline, TabPage } from '../ames/outline';
import { UNPAIRED } from '../compare/align';
import { matchTab } from '../compare/tab';
import { unmarked } from '../gather/carried-over';

/**
 * An app draws a later page from its scripts, which know nothing of what was added to that page's HTML. So where such
 * a tab declares nothing of its own, it is taken to declare what was served.
 */
export function withServedDeclarations(tab: TabPage, served: Outline): TabPage {
  const { outline } = tab;
  const { servedOf } = matchTab(served.containers.map(unmarked), outline.containers.map(unmarked));
  const containers = outline.containers.map((container, index) => {
    const original = served.containers[servedOf[index] ?? UNPAIRED];
    if (!original) return container;
    const { name, label } = container.label === null ? original : container;
    return { ...container, name, label, override: container.override ?? original.override };
  });
  const metas = policyTags(outline).length ? outline.metas : [...outline.metas, ...policyTags(served)];
  return { ...tab, outline: { ...outline, metas, containers } };
}
