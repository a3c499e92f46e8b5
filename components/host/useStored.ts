import { useEffect, useState } from 'react';
import type { Stored } from './context';

/** Undefined until it has been read. */
export function useStored<Value>(item: Stored<Value>): Value | undefined {
  const [value, setValue] = useState<Value>();
  useEffect(() => {
    void item.getValue().then(setValue);
    return item.watch((changed) => setValue(changed));
  }, [item]);
  return value;
}
