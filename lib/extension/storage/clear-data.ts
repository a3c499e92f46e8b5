import { browser } from 'wxt/browser';
import { allowedHosts, revokeAccess } from '../protocol/access';
import { deleteAudit, listAudits } from './audit-store';

/** Access goes too: the hosts that were allowed are a record of the sites that the user worked on. */
export async function clearStoredData(): Promise<void> {
  const audits = await listAudits();
  await Promise.all([
    allowedHosts().then(revokeAccess),
    browser.storage.local.clear(),
    browser.storage.session.clear(),
    ...audits.map(({ audit }) => deleteAudit(audit.id)),
  ]);
}
