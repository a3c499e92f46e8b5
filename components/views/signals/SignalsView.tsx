import { Check, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { isTuple, permits, USES, type Use } from '../../../lib/engine/ames/policy';
import type { Report } from '../../../lib/engine/report/report';
import type { Crawler, SignalCell, SignalRow } from '../../../lib/engine/signals/signals';
import { keyOf } from '../../../lib/engine/words/message';
import { listOf } from '../../../lib/engine/words/phrases';
import { USE_WORDS } from '../../../lib/engine/words/uses';
import { Chip } from '../../ui/Chip';
import { Prose } from '../../ui/Prose';
import { Section } from '../../ui/Section';

const PURPOSES: [Use | null, string][] = [
  ['index', 'Search'],
  ['ephemeral', 'A user’s request'],
  ['train', 'Training'],
  [null, 'Mixed'],
];

const AMES_WORDS = {
  permitted: 'yes',
  reserved: 'no',
  partly: 'partly',
  disputed: '≠',
  custom: 'custom',
  none: '–',
  unknown: '?',
};

const NAMES_ABOVE_WHEN_NARROW =
  'max-regular:[&_tr]:grid max-regular:[&_tr]:grid-cols-4 max-regular:[&_tr>:first-child]:col-span-4 max-regular:[&_tr>:first-child]:pb-0';

const footnote = (signal: string, { text, source }: SignalCell): string => `${signal}: ${text}, in ${source}.`;

function Row({
  row: { name, cells, unread, remarks },
  report,
  sources,
}: {
  row: SignalRow;
  report: Report;
  sources: string[];
}): ReactNode {
  return (
    <tr className="border-line border-t" data-signal={name}>
      <th scope="row" className="py-1.5 pr-1 text-left font-medium">
        {name}
      </th>
      {USES.map((use) => {
        const cell = cells[use];
        if (!cell) {
          const isUnmapped = remarks.length > 0 && !Object.keys(cells).length;
          return (
            <td key={use} className="text-muted">
              {unread.length ? '?' : isUnmapped ? '*' : '–'}
            </td>
          );
        }
        const conflicts = isTuple(report.policy) && permits(report.policy, use) !== cell.permits;
        return (
          <td
            key={use}
            title={`${cell.text}, in ${cell.source}`}
            className={`font-semibold ${conflicts ? 'bg-caution-soft text-caution' : ''}`}
          >
            {conflicts && (
              <span role="img" aria-label="contradicts AMES:">
                ▲
              </span>
            )}
            {cell.permits ? 'yes' : 'no'}
            <sup className="font-normal">{sources.indexOf(footnote(name, cell)) + 1}</sup>
          </td>
        );
      })}
    </tr>
  );
}

function Crawlers({ crawlers }: { crawlers: Crawler[] }): ReactNode {
  return PURPOSES.map(([purpose, title]) => (
    <div key={title} className="mt-1">
      <h3 className="font-semibold">{title}</h3>
      <ul>
        {crawlers
          .filter((crawler) => crawler.purpose === purpose)
          .map(({ name, allowed, rule }) => (
            <li key={name} className="flex flex-wrap items-center gap-x-2 py-0.5" data-crawler={name}>
              {allowed ? <Check size={14} className="text-muted" /> : <X size={14} className="text-reserve" />}
              <span className="flex min-w-0 flex-1 basis-30 flex-wrap items-baseline gap-x-2">
                {name}
                <code className="text-[11px] text-muted">{rule && `line ${rule.line}: ${rule.text}`}</code>
              </span>
              <Chip tone={allowed ? 'muted' : 'reserve'}>{allowed ? 'may fetch' : 'blocked'}</Chip>
            </li>
          ))}
      </ul>
    </div>
  ));
}

export function SignalsView({ report }: { report: Report }): ReactNode {
  const { signals } = report;
  if (!signals) return <p className="text-muted">Reading the site’s other signals…</p>;
  const sources = [
    ...new Set(signals.rows.flatMap(({ name, cells }) => Object.values(cells).map((cell) => footnote(name, cell)))),
  ];
  const unread = [...new Set(signals.rows.flatMap((row) => row.unread))];
  return (
    <div className="grid grid-cols-1 gap-3.5">
      <p>What the site says outside AMES, as we map it to the four uses. None of it changes the AMES answer.</p>
      <table className={`w-full text-center text-[12px] ${NAMES_ABOVE_WHEN_NARROW}`}>
        <thead>
          <tr>
            <th scope="col" className="text-left font-medium text-muted">
              Signal
            </th>
            {USES.map((use) => (
              <th
                key={use}
                scope="col"
                title={USE_WORDS[use].meaning}
                className="whitespace-nowrap pb-1 font-medium text-muted max-regular:text-[10px] max-narrow:tracking-tighter regular:w-[17%] regular:px-0.5"
              >
                {USE_WORDS[use].plain}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          <tr className="border-line border-t bg-accent-soft font-semibold">
            <th scope="row" className="py-1.5 text-left">
              AMES
            </th>
            {USES.map((use) => (
              <td key={use}>{AMES_WORDS[report.uses[use].state]}</td>
            ))}
          </tr>
          {signals.rows.map((row) => (
            <Row key={row.name} row={row} report={report} sources={sources} />
          ))}
        </tbody>
      </table>
      <div className="grid gap-1 text-[12px]">
        <p className="text-muted">
          –&nbsp;says nothing · *&nbsp;present, not mapped · ?&nbsp;not read · ≠&nbsp;disputed · ▲&nbsp;contradicts AMES
        </p>
        {sources.map((source, index) => (
          <p key={source}>
            <sup>{index + 1}</sup> {source}
          </p>
        ))}
        {signals.rows.flatMap(({ name, remarks }) =>
          [...new Map(remarks.map((remark) => [keyOf(remark), remark]))].map(([key, remark]) => (
            <p key={name + key}>
              * {name}: <Prose message={remark} />
            </p>
          )),
        )}
        {unread.length > 0 && <p className="text-caution">Could not be read, and may say more: {listOf(unread)}.</p>}
      </div>
      <Section title="robots.txt, by crawler">
        <p className="text-muted">
          Being let in to fetch a page is no permission to use it. Purposes are as commonly reported.
        </p>
        {signals.crawlers ? <Crawlers crawlers={signals.crawlers} /> : <p>robots.txt could not be read.</p>}
      </Section>
    </div>
  );
}
