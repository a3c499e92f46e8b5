import { AuditPage } from '../../components/shells/audit/AuditPage';
import { mount } from '../../components/shells/mount';
import { NormalWindowOnly } from '../../components/shells/options/NormalWindowOnly';

mount(
  <NormalWindowOnly title="Site audit">
    <AuditPage />
  </NormalWindowOnly>,
);
