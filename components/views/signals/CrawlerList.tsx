import type { ReactNode } from 'react';
import type { Crawler } from '../../../lib/engine/signals/signals';
import { Chip } from '../../ui/Chip';
import { PURPOSES } from './words';

const describeRule = ({ rule }: Crawler): string => (rule ? `line ${rule.line}: ${rule.text}` : 'no rule applies');

/** Crawlers that one line decides share a row. The blocked come first. */
function Purpose({ title, crawlers }: { title: string; crawlers: Crawler[] }): ReactNode {
  const blockedFirst = [...crawlers].sort((a, b) => Number(a.allowed) - Number(b.allowed));
  return (
    <div className="border-line border-t pt-1.5" data-crawlers={title}>
      <h3 className="font-semibold">{title}</h3>
      <ul>
        {[...new Set(blockedFirst.map(describeRule))].map((rule) => {
          const decided = crawlers.filter((crawler) => describeRule(crawler) === rule);
          const allowed = decided.every((crawler) => crawler.allowed);
          return (
            <li key={rule} className="flex flex-wrap items-start gap-x-2 py-0.5">
              <span className="grid min-w-0 flex-1 basis-30">
                {decided.map(({ name }) => name).join(', ')}
                <code className="text-[11px] text-muted">{rule}</code>
              </span>
              <Chip tone={allowed ? 'muted' : 'reserve'}>{allowed ? 'may fetch' : 'blocked'}</Chip>
            </li>
          );
        })}
      </ul>
    </div>
  );
}

export function CrawlerList({ crawlers }: { crawlers: Crawler[] }): ReactNode {
  return PURPOSES.map(([purpose, title]) => (
    <Purpose key={title} title={title} crawlers={crawlers.filter((crawler) => crawler.purpose === purpose)} />
  ));
}
