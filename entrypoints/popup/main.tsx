import { mount } from '../../components/shells/mount';
import { Popup } from '../../components/shells/popup/Popup';

mount(<Popup />);
