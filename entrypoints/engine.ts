import { expose } from 'comlink';
import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { engine } from '../lib/extension/worker/engine';
import { ENGINE_GLOBAL, isServiceWorker } from '../lib/extension/worker/engine-host';

export default defineUnlistedScript(() => {
  if (isServiceWorker()) Reflect.set(globalThis, ENGINE_GLOBAL, engine);
  else expose(engine);
});
