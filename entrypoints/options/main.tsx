import { mount } from '../../components/shells/mount';
import { NormalWindowOnly } from '../../components/shells/options/NormalWindowOnly';
import { OptionsPage } from '../../components/shells/options/OptionsPage';
import { host } from '../../lib/extension/client/host';

mount(
  host,
  <NormalWindowOnly title="Options">
    <OptionsPage />
  </NormalWindowOnly>,
);
