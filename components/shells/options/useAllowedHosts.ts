import { useEffect, useState } from 'react';
import { useHost } from '../../host/context';

/** Undefined until the browser has answered. */
export function useAllowedHosts(): string[] | undefined {
  const { access } = useHost();
  const [hosts, setHosts] = useState<string[]>();
  useEffect(() => {
    const refresh = (): void => void access.allowedHosts().then(setHosts);
    refresh();
    return access.onChange(refresh);
  }, [access]);
  return hosts;
}
