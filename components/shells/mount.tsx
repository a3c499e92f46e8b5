import type { ReactNode } from 'react';
import { createRoot } from 'react-dom/client';
import '../theme.css';

export function mount(view: ReactNode): void {
  createRoot(document.body.appendChild(document.createElement('div'))).render(view);
}
