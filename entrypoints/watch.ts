import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { startWatcher } from '../lib/extension/page/watcher';

export default defineUnlistedScript(startWatcher);
