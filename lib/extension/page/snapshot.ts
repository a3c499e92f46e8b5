import { NODES_PER_STEP, Walk } from '../../engine/ames/containers';
import { outlineReader, type TabPage } from '../../engine/ames/outline';
import { domTree } from './dom-tree';
import { isRendered } from './overlay/measure';
import { firstUrl } from './route';

export interface Snapshot {
  page: TabPage;
  /** The element of each container in the outline. */
  elements: Element[];
}

const SLICE_MS = 12;

/** Unlike a timer, a message is not throttled in a background tab. */
function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  }).finally(() => port1.close());
}

function* readPage(): Generator<void, Snapshot> {
  const start = { url: location.href, firstUrl: firstUrl(), isLoading: document.readyState === 'loading' };
  const { visitor, outline, nodes } = outlineReader(domTree);
  const steps = new Walk<Node>(document, domTree, visitor);
  while (steps.advance(NODES_PER_STEP)) yield;
  const elements = outline.containers.map(({ node }) => nodes[node] as Element);
  const hidden: number[] = [];
  for (const [index, element] of elements.entries()) {
    if (!isRendered(element)) hidden.push(index);
    if (index % 200 === 0) yield;
  }
  return { page: { ...start, characterSet: document.characterSet, outline, hidden }, elements };
}

/** Reads the tab's page in short slices, so that a large one stays responsive. */
export async function inSlices<Result>(steps: Generator<void, Result>): Promise<Result> {
  let sliceEnd = performance.now() + SLICE_MS;
  for (let step = steps.next(); ; step = steps.next()) {
    if (step.done) return step.value;
    if (performance.now() < sliceEnd) continue;
    await nextTask();
    sliceEnd = performance.now() + SLICE_MS;
  }
}

export const takeSnapshot = (): Promise<Snapshot> => inSlices(readPage());
