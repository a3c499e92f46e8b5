import type { ReactNode } from 'react';
import { createRoot } from 'react-dom/client';
import { type Host, HostContext } from '../host/context';
import '../theme.css';

export function mount(host: Host, view: ReactNode): void {
  createRoot(document.body.appendChild(document.createElement('div'))).render(
    <HostContext value={host}>{view}</HostContext>,
  );
}
