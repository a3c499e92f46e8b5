import { browser } from 'wxt/browser';
import { deleteAudit, listAudits } from './audit-store';

export async function clearStoredData(): Promise<void> {
  const audits = await listAudits();
  await Promise.all([
    browser.storage.local.clear(),
    browser.storage.session.clear(),
    ...audits.map(({ audit }) => deleteAudit(audit.id)),
  ]);
}
