import { mount } from '../../components/mount';
import { NormalWindowOnly } from '../../components/options/NormalWindowOnly';
import { OptionsPage } from '../../components/options/OptionsPage';

mount(
  <NormalWindowOnly title="Options">
    <OptionsPage />
  </NormalWindowOnly>,
);
