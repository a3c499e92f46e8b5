import { CircleAlert, CircleCheck, Download, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { keyOf } from '../../../lib/engine/words/message';
import { countOf } from '../../../lib/engine/words/phrases';
import type { Created, WrittenFile } from '../../../lib/engine/write/files';
import type { SourceEdit } from '../../../lib/engine/write/source-edits';
import { useHost } from '../../host/context';
import { Button } from '../../ui/Button';
import { CodeBlock } from '../../ui/CodeBlock';
import { CopyButton } from '../../ui/CopyButton';
import { Disclosure } from '../../ui/Disclosure';
import { Notice } from '../../ui/Notice';
import { Prose } from '../../ui/Prose';
import { FindingList } from '../findings/FindingList';

interface OutputProps {
  title: string;
  where: string;
  fileName: string;
  text: string;
  changes?: WrittenFile['changes'];
}

function Changes({ changes }: { changes: string[] | null }): ReactNode {
  if (!changes?.length)
    return (
      <p className="text-[12px] text-muted">
        {changes
          ? 'It is the same as the file that is served now.'
          : 'Most of it differs from the file that is served now.'}
      </p>
    );
  const count = (sign: string): number => changes.filter((line) => line.startsWith(sign)).length;
  return (
    <Disclosure summary={`What changed: ${countOf(count('+'), 'line')} added, ${count('-')} removed`}>
      <CodeBlock label="Changed lines" text={changes.join('\n')} />
    </Disclosure>
  );
}

function Output({ title, where, fileName, text, changes }: OutputProps): ReactNode {
  const { saveFile } = useHost();
  return (
    <div className="grid grid-cols-1 gap-1" data-output={title}>
      <div className="flex flex-wrap items-center gap-x-1">
        <h3 className="mr-auto font-semibold">{title}</h3>
        <CopyButton text={text} />
        <Button
          look="quiet"
          icon={Download}
          aria-label={`Download ${fileName}`}
          onClick={() => saveFile(fileName, text)}
        >
          Download
        </Button>
      </div>
      <p className="text-[12px] text-muted">{where}</p>
      <CodeBlock label={title} text={text} />
      {changes !== undefined && <Changes changes={changes} />}
    </div>
  );
}

function describeEdit({ line, column, selector, before, after, reason }: SourceEdit): string {
  return [
    `Line ${line}, column ${column} (${selector}). ${reason}`,
    `- ${before}`,
    ...(after ? [`+ ${after}`] : []),
  ].join('\n');
}

export function Outputs({ created }: { created: Created }): ReactNode {
  const { headTags, edits, unlistedEdits, exchange, site, findings } = created;
  const findingList = <FindingList findings={findings} zones={created.preview.zones} />;
  if (findings.some(({ severity }) => severity === 'error')) {
    return (
      <>
        <Notice tone="reserve" icon={CircleAlert}>
          The result would not be valid, so it is not offered yet. Change the draft, or fix the source and reload.
        </Notice>
        {findingList}
      </>
    );
  }
  const warnings = findings.length + created.cautions.length;
  const editLines = [
    ...edits.map(describeEdit),
    ...(unlistedEdits ? [`Make these, reload, and the other ${unlistedEdits} will be listed.`] : []),
  ];
  return (
    <div className="grid grid-cols-1 gap-3.5">
      <Notice tone={warnings ? 'caution' : 'permit'} icon={warnings ? TriangleAlert : CircleCheck}>
        Checked with the same rules as a live page: no errors, {warnings ? countOf(warnings, 'warning') : 'no warnings'}
        .
        {exchange?.omissions
          ? ` Content in ${countOf(exchange.omissions, 'place')} was left out, because in the .ax.md it would fall under a zone that permits more. Wrap it in a container of its own.`
          : ''}
      </Notice>
      {created.cautions.map(({ message }) => (
        <Notice key={keyOf(message)} tone="caution" icon={TriangleAlert}>
          <Prose message={message} />
        </Notice>
      ))}
      {created.lostHandWritten && (
        <Notice tone="caution" icon={TriangleAlert}>
          The served manifest cannot be read, so its hand-written blocks are not in the new file. Fix its YAML first to
          keep them.
        </Notice>
      )}
      {created.ignoresQuery && (
        <Notice tone="caution" icon={TriangleAlert}>
          The query in this page’s address was left out of the file’s name. If it selects the page, give the page a
          canonical link that has it.
        </Notice>
      )}
      {findings.length > 0 && findingList}
      <Output
        title="Head tags"
        where="In the page’s <head>, above any script or image."
        fileName="ames-head.html"
        text={headTags}
      />
      {edits.length > 0 && (
        <Output
          title="Edits to the page"
          where="In the HTML or its template. Lines are those of the served page."
          fileName="ames-edits.txt"
          text={editLines.join('\n\n')}
        />
      )}
      {exchange && (
        <Output
          title=".ax.md"
          where={`Publish it at ${exchange.url}, as text/markdown in UTF-8.`}
          fileName={new URL(exchange.url).pathname.split('/').at(-1) || 'index.ax.md'}
          text={exchange.text}
          changes={exchange.changes}
        />
      )}
      {site && (
        <Output
          title="ames-ai.txt"
          where={`Publish it at ${site.url}.`}
          fileName="ames-ai.txt"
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
