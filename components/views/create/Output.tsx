import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import type { WrittenFile } from '../../../lib/engine/create/page-files';
import { countOf } from '../../../lib/engine/words/phrases';
import { useHost } from '../../host/context';
import { Button } from '../../ui/Button';
import { CodeBlock } from '../../ui/CodeBlock';
import { CopyButton } from '../../ui/CopyButton';
import { Disclosure } from '../../ui/Disclosure';

interface OutputProps {
  title: string;
  where: ReactNode;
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

export function Output({ title, where, fileName, text, changes }: OutputProps): ReactNode {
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
      <div className="text-[12px] text-muted">{where}</div>
      <CodeBlock label={title} text={text} />
      {changes !== undefined && <Changes changes={changes} />}
    </div>
  );
}
