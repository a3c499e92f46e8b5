import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import { AUDIT_FORMAT_VERSION, type Audit, type AuditPlan, type AuditRow } from '../../engine/audit/audit';
import type { PageResult } from '../../engine/audit/run';
import type { Report } from '../../engine/report/report';
import { upgradePlan, upgradeReport } from './upgrade-audit';

type PageKey = [audit: string, index: number];

interface Schema extends DBSchema {
  audits: { key: string; value: Audit };
  plans: { key: string; value: AuditPlan };
  rows: { key: PageKey; value: AuditRow };
  reports: { key: PageKey; value: Report };
}

const STORES = ['audits', 'plans', 'rows', 'reports'] as const;
let connection: Promise<IDBPDatabase<Schema>> | undefined;

function database(): Promise<IDBPDatabase<Schema>> {
  connection ??= openDB<Schema>('audits', AUDIT_FORMAT_VERSION, {
    upgrade(fresh): void {
      for (const store of STORES) fresh.createObjectStore(store);
    },
  });
  return connection;
}

const pagesOf = (id: string): IDBKeyRange => IDBKeyRange.bound([id, 0], [id, Number.POSITIVE_INFINITY]);

export async function saveAudit(audit: Audit, plan?: AuditPlan): Promise<void> {
  const transaction = (await database()).transaction(STORES, 'readwrite');
  await Promise.all([
    transaction.objectStore('audits').put(audit, audit.id),
    plan && transaction.objectStore('plans').put(plan, audit.id),
    transaction.done,
  ]);
}

export async function saveResults(id: string, results: PageResult[]): Promise<void> {
  const transaction = (await database()).transaction(STORES, 'readwrite', { durability: 'relaxed' });
  // It may have been deleted from another tab while it ran.
  if (!(await transaction.objectStore('audits').getKey(id))) throw new Error('The audit has been deleted.');
  const writes = results.flatMap(({ row, report }) => [
    transaction.objectStore('rows').put(row, [id, row.index]),
    report && transaction.objectStore('reports').put(report, [id, row.index]),
  ]);
  await Promise.all([...writes, transaction.done]);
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

export async function loadPlan(id: string): Promise<AuditPlan | undefined> {
  const plan = await (await database()).get('plans', id);
  return plan && upgradePlan(plan);
}

export async function loadRows(id: string): Promise<AuditRow[]> {
  return (await database()).getAll('rows', pagesOf(id));
}

export async function loadReport(id: string, index: number): Promise<Report | undefined> {
  const report = await (await database()).get('reports', [id, index]);
  return report && upgradeReport(report);
}

export async function deleteAudit(id: string): Promise<void> {
  const transaction = (await database()).transaction(STORES, 'readwrite');
  await Promise.all([
    ...STORES.map((store) =>
      transaction.objectStore(store).delete(store === 'rows' || store === 'reports' ? pagesOf(id) : id),
    ),
    transaction.done,
  ]);
}
