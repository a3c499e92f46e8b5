import { CircleAlert, CircleCheck, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { editsAsText, summariseEdits } from '../../../lib/engine/create/edit-text';
import type { PageFiles } from '../../../lib/engine/create/page-files';
import type { Signals } from '../../../lib/engine/signals/signals';
import { countOf } from '../../../lib/engine/words/phrases';
import { Notice } from '../../ui/Notice';
import { FindingList } from '../findings/FindingList';
import { Output } from './Output';

const HEAD_HINTS: Record<PageFiles['headHas'], string> = {
  none: 'In the page’s <head>, above any script or image.',
  some: 'The <head> should have each of these once. The edits below see to that.',
  all: 'The page has these already.',
};

function Checked({ files, signals }: { files: PageFiles; signals: Signals | null }): ReactNode {
  const warnings = files.findings.filter(({ severity }) => severity === 'warning').length;
  const isWhole = signals?.rows.every(({ unread }) => !unread.length);
  return (
    <Notice tone={warnings ? 'caution' : isWhole ? 'permit' : 'muted'} icon={warnings ? TriangleAlert : CircleCheck}>
      Checked with the same rules as a published page: no errors,{' '}
      {warnings ? countOf(warnings, 'warning') : 'no warnings'}.
      {!isWhole && ` The site’s other signals ${signals ? 'could not all be read' : 'are still being read'}.`}
    </Notice>
  );
}

export function PageOutputs({ files, signals }: { files: PageFiles; signals: Signals | null }): ReactNode {
  const { headTags, headHas, edits, exchange, site, findings } = files;
  const findingList = <FindingList findings={findings} zones={files.preview.zones} />;
  if (findings.some(({ severity }) => severity === 'error')) {
    return (
      <>
        <Notice tone="reserve" icon={CircleAlert}>
          The result would not be valid, so it is not offered yet. Change the config, or fix the source and reload.
        </Notice>
        {findingList}
      </>
    );
  }
  return (
    <div className="grid grid-cols-1 gap-3.5">
      <Checked files={files} signals={signals} />
      {findings.length > 0 && findingList}
      <Output
        title="Head tags"
        where={`${HEAD_HINTS[headHas]}${exchange ? ' They link this page’s .ax.md, so they are not for a shared template.' : ''}`}
        fileName="ames-head.html"
        text={headTags}
      />
      {edits.length > 0 && (
        <Output
          title="Edits to the page"
          where={
            <>
              In the HTML or its template. Each place is a line and column of the served page.
              <ul className="list-disc pl-4">
                {summariseEdits(edits).map((line) => (
                  <li key={line}>{line}</li>
                ))}
              </ul>
            </>
          }
          fileName="ames-edits.txt"
          text={editsAsText(edits)}
        />
      )}
      {exchange && (
        <Output
          title=".ax.md"
          where={`Publish it at ${exchange.url}, as text/markdown in UTF-8. Anyone can read it.`}
          fileName={exchange.name}
          text={exchange.text}
          changes={exchange.changes}
        />
      )}
      {site && (
        <Output
          title="ames-ai.txt"
          where={`Publish it at ${site.url}. It covers every page of the host that has no tag.`}
          fileName={site.name}
          text={site.text}
          changes={site.changes}
        />
      )}
      {exchange && (
        <>
          <Output
            title="Sitemap entry"
            where="In sitemap.xml, beside the page’s own."
            fileName="ames-sitemap-entry.xml"
            text={exchange.sitemap}
          />
          <Output
            title="llms.txt line"
            where="In /llms.txt, if the site has one."
            fileName="ames-llms-line.txt"
            text={exchange.llms}
          />
        </>
      )}
    </div>
  );
}
