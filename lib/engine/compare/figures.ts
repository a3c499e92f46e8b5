// What the words alone do not show: the numbers in a formula, and whether a task is ticked.

import type { Placed, TextFlow } from '../content/flow';
import type { Body } from '../parse/body-parts';
import type { Span } from '../text/lines';

export interface ChangedFigure {
  kind: 'formula' | 'task';
  place: Placed;
  instead: Span | undefined;
}

/** These stay the same however TeX spells a formula, and whatever order MathML lists its parts in. */
function signature(formula: string): string {
  const plain = formula.replace(
    /\\genfrac(?:\{[^{}]*\}){4}|\\(?:[hv]space|h?phantom|kern|color)\{[^{}]*\}|\\\\\[[^\]]*\]/g,
    '',
  );
  return (plain.replaceAll('−', '-').match(/[\d+=-]/g) ?? []).sort().join('');
}

/** Only a formula in GitHub's spelling is compared, and only where the two files have as many. */
export function compareFigures(flow: TextFlow, body: Body, isJudged: (place: Placed) => boolean): ChangedFigure[] {
  const written = body.code.filter(({ isMath }) => isMath);
  const formulas = written.length === flow.formulas.length ? flow.formulas : [];
  const changedFormulas = formulas.flatMap(({ tex, ...place }, index): ChangedFigure[] => {
    const instead = written[index];
    return instead && signature(tex) !== signature(instead.text) ? [{ kind: 'formula', place, instead }] : [];
  });

  const ticks = body.blocks.flatMap((block) => {
    const mark = block.roles.includes('list') && /^\[([ xX])\]/.exec(block.text)?.[1];
    return mark ? { block, isTicked: mark !== ' ' } : [];
  });
  const tasks = !ticks.length || ticks.length === flow.tasks.length ? flow.tasks : [];
  const changedTasks = tasks.flatMap(({ isTicked, ...place }, index): ChangedFigure[] =>
    isTicked === ticks[index]?.isTicked ? [] : [{ kind: 'task', place, instead: ticks[index]?.block }],
  );
  return [...changedFormulas, ...changedTasks].filter(({ place }) => isJudged(place));
}
