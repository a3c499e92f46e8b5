import { AuditPage } from '../../components/shells/audit/AuditPage';
import { mount } from '../../components/shells/mount';
import { NormalWindowOnly } from '../../components/shells/options/NormalWindowOnly';
import { host } from '../../lib/extension/client/host';

mount(
  host,
  <NormalWindowOnly title="Site audit">
    <AuditPage />
  </NormalWindowOnly>,
);
