import { EyeOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Obstacle, useHost } from '../../host/context';
import { Button } from '../../ui/Button';
import { Notice } from '../../ui/Notice';
import { PrivateGrantNote } from './PrivateGrantNote';

/** `closed` is a tab that gave no access though the button was clicked on it. */
type Cause = Obstacle | 'closed';

const WORDS: Record<Cause, [title: string, text: string]> = {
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
  closed: [
    'There is no web page to read here',
    'An empty tab, an error page and the browser’s own pages are closed to extensions. Open a web page and click again.',
  ],
  'not-loaded': [
    'This page did not load',
    'The connection was refused, dropped or could not be made. Check the address and that the server is running, then reload.',
  ],
  failed: [
    'This page could not be read',
    'It may not have loaded, or it may be protected, as the browser’s own pages are. Reload it and try again.',
  ],
};

export function Unreadable({ obstacle }: { obstacle: Cause }): ReactNode {
  const { access } = useHost();
  const [title, text] = WORDS[obstacle];
  // The browser hides which site such a tab shows, so no one host can be offered.
  const action = obstacle === 'no-access' && (
    <Button onClick={() => access.request([access.EVERY_HOST])}>Allow all sites</Button>
  );
  return (
    <Notice tone="muted" icon={EyeOff} title={title} action={action}>
      {text}
      {action && <PrivateGrantNote />}
    </Notice>
  );
}
