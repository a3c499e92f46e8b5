import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB, type StoreNames } from 'idb';
import { type Audit, type AuditPlan, type AuditRow, isUnread } from '../../engine/audit/audit';
import type { PageResult } from '../../engine/audit/run';
import type { Report } from '../../engine/report/report';
import { upgradeAnswers, upgradePlan, upgradeReport } from './upgrade-audit';

type PageKey = [audit: string, index: number];

interface Schema extends DBSchema {
  audits: { key: string; value: Audit };
  plans: { key: string; value: AuditPlan };
  rows: { key: PageKey; value: AuditRow };
  reports: { key: PageKey; value: Report };
  /** The addresses that were added to a plan while it ran, by the place of the first. */
  found: { key: PageKey; value: string[] };
}

const DATABASE_VERSION = 2;
const STORES = ['audits', 'plans', 'rows', 'reports', 'found'] as const;
const CHANNEL = 'audits';
const UNDO_MS = 60_000;
let connection: Promise<IDBPDatabase<Schema>> | undefined;

function database(): Promise<IDBPDatabase<Schema>> {
  connection ??= openDB<Schema>('audits', DATABASE_VERSION, {
    upgrade(stored, oldVersion, _newVersion, transaction): void {
      for (const store of STORES) if (!stored.objectStoreNames.contains(store)) stored.createObjectStore(store);
      if (oldVersion === 1) void upgradeVersion1(transaction);
    },
    // A later release cannot upgrade the database while this connection is open.
    blocking(): void {
      void connection?.then((stored) => stored.close());
      connection = undefined;
    },
  });
  return connection;
}

const pagesOf = (id: string): IDBKeyRange => IDBKeyRange.bound([id, 0], [id, Number.POSITIVE_INFINITY]);

async function upgradeVersion1(
  transaction: IDBPTransaction<Schema, StoreNames<Schema>[], 'versionchange'>,
): Promise<void> {
  const audits = transaction.objectStore('audits');
  for (const audit of await audits.getAll()) {
    const rows = await transaction.objectStore('rows').getAll(pagesOf(audit.id));
    await audits.put({ ...audit, unread: rows.filter(isUnread).length }, audit.id);
    for (const row of rows) {
      const key: PageKey = [audit.id, row.index];
      const report = await transaction.objectStore('reports').get(key);
      if (report) await transaction.objectStore('rows').put({ ...row, uses: upgradeAnswers(report) }, key);
    }
  }
}

function announce(): void {
  const channel = new BroadcastChannel(CHANNEL);
  channel.postMessage(null);
  channel.close();
}

/** Tells of any audit that is added, changed or deleted, in any tab. */
export function watchAudits(listener: () => void): () => void {
  const channel = new BroadcastChannel(CHANNEL);
  channel.addEventListener('message', listener);
  return () => channel.close();
}

export async function saveAudit(audit: Audit, plan: AuditPlan): Promise<void> {
  const transaction = (await database()).transaction(STORES, 'readwrite');
  await Promise.all([
    transaction.objectStore('audits').put(audit, audit.id),
    transaction.objectStore('plans').put(plan, audit.id),
    transaction.done,
  ]);
  announce();
}

export async function updateAudit(id: string, changes: Partial<Audit>): Promise<void> {
  const { store, done } = (await database()).transaction('audits', 'readwrite');
  const audit = await store.get(id);
  await Promise.all([audit && store.put({ ...audit, ...changes }, id), done]);
  announce();
}

/** A result replaces any earlier one for its page. */
export async function saveResults(
  id: string,
  results: PageResult[],
  counts: Pick<Audit, 'total' | 'unread'>,
): Promise<void> {
  const transaction = (await database()).transaction(STORES, 'readwrite', { durability: 'relaxed' });
  const audit = await transaction.objectStore('audits').get(id);
  // It may have been deleted from another tab while it ran.
  if (!audit) throw new Error('The audit has been deleted.');
  const reports = transaction.objectStore('reports');
  const writes = results.flatMap(({ row, report, found }) => [
    transaction.objectStore('rows').put(row, [id, row.index]),
    report ? reports.put(report, [id, row.index]) : reports.delete([id, row.index]),
    found.urls.length > 0 && transaction.objectStore('found').put(found.urls, [id, found.from]),
  ]);
  await Promise.all([...writes, transaction.objectStore('audits').put({ ...audit, ...counts }, id), transaction.done]);
}

export interface ListedAudit {
  audit: Audit;
  done: number;
}

/** Newest first. */
export async function listAudits(): Promise<ListedAudit[]> {
  const stores = await database();
  const audits = (await stores.getAll('audits')).sort((a, b) => b.createdAt.localeCompare(a.createdAt));
  return Promise.all(audits.map(async (audit) => ({ audit, done: await stores.count('rows', pagesOf(audit.id)) })));
}

export async function loadAudit(id: string): Promise<Audit | undefined> {
  return (await database()).get('audits', id);
}

export async function loadPlan(id: string): Promise<AuditPlan | undefined> {
  const stores = await database();
  const [plan, found] = await Promise.all([stores.get('plans', id), stores.getAll('found', pagesOf(id))]);
  return plan && upgradePlan({ ...plan, urls: [plan.urls, ...found].flat() });
}

export async function loadRows(id: string): Promise<AuditRow[]> {
  return (await database()).getAll('rows', pagesOf(id));
}

export async function loadReport(id: string, index: number): Promise<Report | undefined> {
  const stores = await database();
  const [report, row] = await Promise.all([stores.get('reports', [id, index]), stores.get('rows', [id, index])]);
  return report && { ...upgradeReport(report), uses: row?.uses ?? report.uses };
}

export async function deleteAudit(id: string): Promise<void> {
  const transaction = (await database()).transaction(STORES, 'readwrite');
  await Promise.all([
    ...STORES.map((store) =>
      transaction.objectStore(store).delete(store === 'audits' || store === 'plans' ? id : pagesOf(id)),
    ),
    transaction.done,
  ]);
  announce();
}

/** Deletes for good the audits whose time to be undone has passed. */
export async function emptyBin(): Promise<void> {
  for (const { id, deletedAt } of await (await database()).getAll('audits'))
    if (deletedAt && Date.now() - Date.parse(deletedAt) >= UNDO_MS) await deleteAudit(id);
}
