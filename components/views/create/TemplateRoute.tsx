import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Created } from '../../../lib/engine/create/files';
import { Disclosure } from '../../ui/Disclosure';
import { Notice } from '../../ui/Notice';
import { Output } from './Output';

export function TemplateRoute({ created: { template, files } }: { created: Created }): ReactNode {
  if (!template) return null;
  return (
    <Disclosure summary="Only a template to edit? Two minutes">
      <div className="grid grid-cols-1 gap-2.5" data-template>
        <p className="text-[12px] text-muted">
          This gives all of every page one policy, readers’ comments too. It leaves out zones, exceptions, the .ax.md,
          and the sitemap and llms.txt listings.
        </p>
        {template.tightenedTo && (
          <Notice tone="caution" icon={TriangleAlert}>
            A zone or a page permits less than the rest of the site, so these tags say{' '}
            <code>{template.tightenedTo}</code> for every page.
          </Notice>
        )}
        <Output
          title="Tags for the template"
          where="In the <head> that every page shares, in place of any AMES tags there."
          fileName="ames-template.html"
          text={template.tags}
        />
        {files?.site && (
          <Output
            title="Site file"
            where={`Publish it at ${files.site.url}, if you can. It covers pages that the template does not.`}
            fileName={files.site.name}
            text={files.site.text}
          />
        )}
      </div>
    </Disclosure>
  );
}
