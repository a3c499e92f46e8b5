import type { ReactNode } from 'react';
import { blockOf, MANIFEST_BLOCKS } from '../../../lib/engine/ames/manifest';
import { clip } from '../../../lib/engine/text/strings';
import { Section } from '../../ui/Section';

const MAX_ENTRIES = 100;
const MAX_TEXT = 1000;

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;

function Value({ value }: { value: unknown }): ReactNode {
  if (!isObject(value)) return clip(String(value ?? ''), MAX_TEXT);
  if (Array.isArray(value) && !value.some(isObject)) return clip(value.join(' · '), MAX_TEXT);
  return (
    <Fields
      entries={Object.entries(value).map(([key, item]) => [
        Array.isArray(value) ? `item ${Number(key) + 1}` : key,
        item,
      ])}
    />
  );
}

function Fields({ entries }: { entries: [string, unknown][] }): ReactNode {
  return (
    <dl className="grid grid-cols-1 gap-1">
      {entries.slice(0, MAX_ENTRIES).map(([key, value]) => (
        <div key={key} className="flex flex-wrap gap-x-2">
          <dt className="min-w-28 text-muted">{clip(key.replaceAll('_', ' '), 60)}</dt>
          <dd className="min-w-0 flex-1 basis-40">
            <Value value={value} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

export function ManifestView({ manifest }: { manifest: Record<string, unknown> }): ReactNode {
  const entries = Object.entries(manifest);
  const titles = ['Not AMES fields', ...MANIFEST_BLOCKS.map(({ title }) => title)];
  return (
    <div className="grid grid-cols-1 gap-3.5">
      {titles.map((title, position) => {
        const own = entries.filter(([key]) => blockOf(key) === position - 1);
        const only = position > 1 ? own[0]?.[1] : undefined;
        return (
          own.length > 0 && (
            <Section key={title} title={title}>
              <div>{only === undefined ? <Fields entries={own} /> : <Value value={only} />}</div>
            </Section>
          )
        );
      })}
    </div>
  );
}
