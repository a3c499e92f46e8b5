import type { RequestField } from '../../../lib/engine/decide/request';

export const FIELD_LABELS: Record<RequestField, string> = {
  subject: 'On behalf of',
  task: 'Task, in words',
  action: 'Action',
  purpose: 'Purpose',
  destination: 'Destination',
  retentionSeconds: 'Retention',
  retentionScope: 'Copies kept',
  reusedLater: 'Serves later requests',
  attribution: 'Attribution given',
  commercial: 'Commercial use',
  authenticated: 'Authenticated',
  taskGrant: 'Its user asked for this',
  resourceAuthorization: 'The server lets it in',
  version: 'Content version',
  policyRevision: 'Policy revision',
  manifest: 'Add an access manifest',
};
