import { EyeOff } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Obstacle } from '../../host/context';
import { Notice } from '../../ui/Notice';

const WORDS: Record<Obstacle, [title: string, text: string]> = {
  'browser-page': [
    'This is one of the browser’s own pages',
    'No extension may read it. Open a web page and try again.',
  ],
  store: [
    'Extension stores are off limits',
    'The browser lets no extension read its store. Open another site and try again.',
  ],
  pdf: ['This is a PDF', 'AMES is declared in HTML pages. Inspect the page that links to this document.'],
  file: ['This is a file on your computer', 'AMES belongs to a site. Serve the folder on localhost and open it there.'],
  'not-html': ['This is not an HTML page', 'AMES is declared in HTML pages. Inspect the page that presents this file.'],
  'no-access': [
    'No access to this tab',
    'Click the AMES Inspector button in the toolbar to inspect it. The browser’s own pages cannot be inspected.',
  ],
  failed: [
    'This page could not be read',
    'It may not have loaded, or the browser protects it. Reload it and try again.',
  ],
};

export function Unreadable({ obstacle, action }: { obstacle: Obstacle; action?: ReactNode }): ReactNode {
  const [title, text] = WORDS[obstacle];
  return (
    <Notice tone="muted" icon={EyeOff} title={title} action={action}>
      {text}
    </Notice>
  );
}
