import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { startAhead } from '../lib/extension/client/head-start';

export default defineUnlistedScript(startAhead);
