import { AuditPage } from '../../components/audit/AuditPage';
import { mount } from '../../components/mount';
import { NormalWindowOnly } from '../../components/options/NormalWindowOnly';

mount(
  <NormalWindowOnly title="Site audit">
    <AuditPage />
  </NormalWindowOnly>,
);
