import { wrap } from 'comlink';
import type { Engine } from './engine';

declare function importScripts(url: string): void;

const ENGINE_SCRIPT = '/engine.js';
export const ENGINE_GLOBAL = 'amesEngine';

export function isServiceWorker(): boolean {
  return 'ServiceWorkerGlobalScope' in globalThis;
}

/**
 * Chrome's background has a thread of its own, and may not start a worker, so it loads the engine itself.
 * Views, and Firefox's background, which shares their thread, run it in a worker that `signal` ends.
 */
export function startEngine(signal?: AbortSignal): Engine {
  if (isServiceWorker()) {
    importScripts(ENGINE_SCRIPT);
    return Reflect.get(globalThis, ENGINE_GLOBAL);
  }
  const worker = new Worker(ENGINE_SCRIPT);
  signal?.addEventListener('abort', () => worker.terminate());
  return wrap(worker) as unknown as Engine;
}
