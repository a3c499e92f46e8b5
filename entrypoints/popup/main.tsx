import { mount } from '../../components/shells/mount';
import { Popup } from '../../components/shells/popup/Popup';
import { host } from '../../lib/extension/client/host';

mount(host, <Popup />);
