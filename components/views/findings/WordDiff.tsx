import type { ReactNode } from 'react';
import type { DiffPart } from '../../../lib/engine/compare/word-diff';

const OLD = 'mr-1 rounded-xs bg-reserve-soft line-through decoration-reserve';
const NEW = 'rounded-xs bg-permit-soft underline decoration-permit underline-offset-2';

function Part({ part: { text, only } }: { part: DiffPart }): ReactNode {
  if (!only) return text;
  const changed = text.trimEnd() || text;
  return (
    <>
      {only === 'page' ? <ins className={NEW}>{changed}</ins> : <del className={OLD}>{changed}</del>}
      {text.slice(changed.length)}
    </>
  );
}

export function WordDiff({ diff }: { diff: DiffPart[] }): ReactNode {
  return (
    <div className="grid grid-cols-1 gap-1">
      <pre className="whitespace-pre-wrap rounded-md bg-raised px-2 py-1.5 text-[12px] leading-relaxed" data-diff="">
        {diff.map((part, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: the parts never move
          <Part key={index} part={part} />
        ))}
      </pre>
      <p className="flex flex-wrap gap-x-3 text-[11px] text-muted">
        <span>
          <span className={OLD}>Old</span> in the .ax.md
        </span>
        <span>
          <span className={NEW}>New</span> on the page
        </span>
      </p>
    </div>
  );
}
