import type { ReactNode } from 'react';
import { useStores } from '../../host/useStores';

/** Ends the text of every offer to allow a host. */
export function PrivateGrantNote(): ReactNode {
  return useStores().isPrivate && ' Your browser remembers what you allow, in normal windows too.';
}
