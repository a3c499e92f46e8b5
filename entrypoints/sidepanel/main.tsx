import { mount } from '../../components/shells/mount';
import { Panel } from '../../components/shells/panel/Panel';
import { host } from '../../lib/extension/client/host';

mount(host, <Panel />);
