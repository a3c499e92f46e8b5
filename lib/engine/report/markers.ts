import { widenedUses } from '../ames/policy';
import { UNPAIRED } from '../compare/align';
import { type ComparedBody, markerPolicy } from '../resolve/deployment';
import type { SourceText } from '../text/lines';
import type { MarkerEntry, Verdict } from './report';

/** For each marker that has anything after it, the zones whose text or images belong there. */
function zonesUnderMarkers(translation: ComparedBody, verdict: Verdict): Map<number, Set<number>> {
  const { body, flow, parity, leaks } = translation;
  const under = new Map([...body.blocks, ...body.links].map(({ marker }) => [marker, new Set<number>()]));
  // Where a marker is missing, the one before it goes on.
  const markerAt: number[] = [];
  for (const marker of parity.markerOf) markerAt.push(marker === UNPAIRED ? (markerAt.at(-1) ?? UNPAIRED) : marker);

  const texts = flow.blocks.filter(({ pieces }) => pieces.some(({ text, optional }) => !optional && text.trim()));
  const images = flow.targets.filter(({ kind, optional }) => kind === 'image' && !optional);
  for (const { zone, segment } of [...texts, ...images]) {
    const marker = markerAt[segment] ?? UNPAIRED;
    const { policy } = verdict.zones[zone] ?? verdict;
    // Text is rightly left out where its marker would permit more. If it was kept, it is among the leaks.
    if (!widenedUses(policy, markerPolicy(translation, body.markers[marker])).length) under.get(marker)?.add(zone);
  }
  for (const { zone, marker } of leaks) under.get(marker)?.add(zone);
  return under;
}

export function markerEntries(translation: ComparedBody, verdict: Verdict, source: SourceText): MarkerEntry[] {
  const { markers } = translation.body;
  const under = zonesUnderMarkers(translation, verdict);
  return markers.map((marker, index) => {
    const zone = translation.parity.zoneOf[index] ?? UNPAIRED;
    const textOf = under.get(index);
    return {
      name: marker.name,
      policy: markerPolicy(translation, marker),
      line: source.positionOf(marker.start).line,
      span: { start: marker.start, end: markers[index + 1]?.start ?? translation.source.length },
      ...(zone !== UNPAIRED && { zone }),
      ...(textOf && { textOf: [...textOf] }),
    };
  });
}
