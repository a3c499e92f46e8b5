import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { glance } from '../lib/extension/page/glance';
import { startPageAgent } from '../lib/extension/page/page-agent';

// A symbol, because an element's id could stand in for a named global.
const STARTED = Symbol.for('ames-inspector');

export default defineUnlistedScript(() => {
  if (!Reflect.has(globalThis, STARTED)) startPageAgent();
  Reflect.set(globalThis, STARTED, true);
  return glance();
});
