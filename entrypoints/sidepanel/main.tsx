import { mount } from '../../components/shells/mount';
import { Panel } from '../../components/shells/panel/Panel';

mount(<Panel />);
