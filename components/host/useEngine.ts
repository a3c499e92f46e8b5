import { useEffect, useState } from 'react';
import { type Engine, type Host, useHost } from './context';

let shared: Engine | undefined;

export function viewEngine(host: Host): Engine {
  shared ??= host.startEngine();
  return shared;
}

export interface EngineResult<Value> {
  /** The latest answer, which is to an earlier task while `busy` is set. */
  value: Value | undefined;
  busy: boolean;
  failed: boolean;
}

/** Runs `task`, which must be memoised, in the engine's worker. `delay` lets a burst of typing pass first. */
export function useEngine<Value>(task: (engine: Engine) => Promise<Value>, delay = 0): EngineResult<Value> {
  const host = useHost();
  const [answer, setAnswer] = useState<{ task: unknown; value?: Value }>();
  useEffect(() => {
    let isCurrent = true;
    const timer = setTimeout(async () => {
      const value = await task(viewEngine(host)).catch(() => undefined);
      if (isCurrent) setAnswer({ task, value });
    }, delay);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [host, task, delay]);
  const busy = answer?.task !== task;
  return { value: answer?.value, busy, failed: !busy && answer?.value === undefined };
}
