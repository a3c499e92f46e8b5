import { expose } from 'comlink';
import { INSPECTING_GLOBAL, isServiceWorker } from './engine-host';
import { inspecting } from './inspecting';

if (isServiceWorker()) Reflect.set(globalThis, INSPECTING_GLOBAL, inspecting);
else expose(inspecting);
