import * as z from 'zod/mini';
import { matchesPattern } from '../parse/robots';
import { from, say, type Value } from '../words/message';
import { type Evidence, emptyRow, remark, state } from './evidence';
import type { SignalRow } from './signals';

const rulesSchema = z.array(
  z.object({
    location: z.string(),
    'tdm-reservation': z.union([z.number(), z.string()]),
    'tdm-policy': z.optional(z.string()),
  }),
);

type Key = 'tdm-reservation' | 'tdm-policy';

function fileRule({ tdmrep, url }: Evidence, row: SignalRow): z.infer<typeof rulesSchema>[number] | undefined {
  if (!tdmrep) return undefined;
  try {
    return rulesSchema.parse(JSON.parse(tdmrep)).find(({ location }) => matchesPattern(location, url));
  } catch {
    remark(
      row,
      say`{/.well-known/tdmrep.json} is not a JSON list of rules, each with {location} and {tdm-reservation}.`,
    );
    return undefined;
  }
}

const asValue = ({ value, source }: { value: string; source: string }): Value =>
  from[source === 'tdmrep.json' ? 'signals' : 'page'].value(value);

export function readTdmRep(evidence: Evidence): SignalRow {
  const row = emptyRow('TDMRep', evidence, 'page', 'tdmrep');
  const rule = fileRule(evidence, row);
  // In order of precedence.
  const find = (key: Key): { value: string; source: string } | undefined =>
    [
      { value: evidence.page?.metas.find(({ name }) => name === key)?.content, source: 'the meta tag' },
      { value: evidence.page?.headers[key], source: 'the response header' },
      { value: rule?.[key], source: 'tdmrep.json' },
    ].flatMap(({ value, source }) =>
      value === undefined || value === null ? [] : { value: String(value).trim(), source },
    )[0];

  const reservation = find('tdm-reservation');
  if (reservation?.value === '0' || reservation?.value === '1') {
    state(
      row,
      'train',
      {
        permits: reservation.value === '0',
        text: `tdm-reservation ${reservation.value}`,
        source: reservation.source,
      },
      asValue(reservation).from,
    );
  } else if (reservation)
    remark(row, say`{tdm-reservation} is ${asValue(reservation)} (${reservation.source}), not 0 or 1.`);
  const policy = find('tdm-policy');
  if (policy) remark(row, say`Its policy is at ${asValue(policy)} (${policy.source}).`);
  return row;
}
