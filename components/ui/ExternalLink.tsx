import type { ReactNode } from 'react';
import { isWebUrl } from '../../lib/engine/ames/urls';

/** Any address that is not http(s) stays text. */
export function ExternalLink({ url, children = url }: { url: string; children?: ReactNode }): ReactNode {
  if (!isWebUrl(url)) return <span>{children}</span>;
  return (
    <a href={url} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}
