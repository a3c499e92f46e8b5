import { mount } from '../../components/shells/mount';
import { NormalWindowOnly } from '../../components/shells/options/NormalWindowOnly';
import { OptionsPage } from '../../components/shells/options/OptionsPage';

mount(
  <NormalWindowOnly title="Options">
    <OptionsPage />
  </NormalWindowOnly>,
);
