import type { ReactNode } from 'react';
import type { Report } from '../../../lib/engine/report/report';
import { ExternalLink } from '../../ui/ExternalLink';

/** Says that the tab holds an AMES file, whose answer is shown, and leads to its page. */
export function OpenedFile({ report: { opened, url, canonical } }: { report: Report }): ReactNode {
  if (!opened) return null;
  const line = (words: string, page: string | null, label = 'Open its page'): ReactNode => (
    <p className="mt-1.5 text-[12px]" data-opened={opened.file}>
      {words} {page && <ExternalLink url={page}>{label}</ExternalLink>}
    </p>
  );
  if (opened.file === 'site')
    return line('This is the site file: the site’s default. A page may permit less, or more.', null);
  if (opened.standing === 'linked') return line('This is a .ax.md. The answer is its page’s, checked against it.', url);
  if (opened.standing === 'page-gone') return line('This is a .ax.md, read alone: its page is not there.', null);
  if (opened.standing === 'no-source')
    return line('This is a .ax.md, read alone. For a staging copy, give the real host under Tools.', null);
  return line('This is a .ax.md, read alone.', canonical, 'Open the page that it names');
}
