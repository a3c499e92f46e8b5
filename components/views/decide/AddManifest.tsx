import { type ReactNode, useState } from 'react';
import { hostOf, isWebUrl, requestUrl } from '../../../lib/engine/ames/urls';
import { readAccessManifest } from '../../../lib/engine/decide/access-manifest';
import { download } from '../../../lib/engine/gather/download';
import { describeFailure } from '../../../lib/engine/gather/file';
import { decodeText } from '../../../lib/engine/gather/text';
import { LIMITS } from '../../../lib/engine/parse/limits';
import { keyOf, type Message, say } from '../../../lib/engine/words/message';
import { type SavedManifest, useHost } from '../../host/context';
import { Button } from '../../ui/Button';
import { Choices, TextArea, TextField } from '../../ui/fields';
import { Prose } from '../../ui/Prose';

const WAYS = [
  ['paste', 'Paste'],
  ['file', 'File'],
  ['url', 'URL'],
] as const;

/** The only way in for an access manifest: nothing from a page fills these fields. */
export function AddManifest({ onAdd }: { onAdd(manifest: SavedManifest): void }): ReactNode {
  const { access } = useHost();
  const [way, setWay] = useState<(typeof WAYS)[number][0]>('paste');
  const [pasted, setPasted] = useState('');
  const [address, setAddress] = useState('');
  const [faults, setFaults] = useState<Message[]>([]);

  function add(text: string, origin: string): void {
    const reading = readAccessManifest(text);
    setFaults(
      'faults' in reading
        ? reading.faults.map(({ line, column, message }) => say`Line ${line}, column ${column}: ${message}`)
        : [],
    );
    if (!('faults' in reading)) onAdd({ text, origin, loadedAt: new Date().toISOString(), asCustomTerms: false });
  }

  async function addFile(file: File | undefined): Promise<void> {
    // Four bytes a character at most, so what is cut here is still over the limit, and is refused.
    if (file)
      add(
        decodeText(new Uint8Array(await file.slice(0, LIMITS.manifest * 4 + 4).arrayBuffer())),
        `the file ${file.name}`,
      );
  }

  async function addUrl(): Promise<void> {
    const url = requestUrl(address.trim());
    if (!isWebUrl(url)) return setFaults([say`Enter a full address, starting with https://.`]);
    await access.request([hostOf(url)]);
    const file = await download(fetch, url, 'signal');
    if (file.state === 'found') add(decodeText(file.bytes), file.finalUrl);
    else setFaults([say`It was not read: ${describeFailure(file)}.`]);
  }

  return (
    <div className="grid grid-cols-1 gap-2">
      <Choices label="Load it by" value={way} options={WAYS} onChange={setWay} />
      {way === 'paste' && <TextArea label="Manifest JSON" value={pasted} onChange={setPasted} />}
      {way === 'url' && (
        <TextField
          label="Manifest address"
          placeholder="https://example.com/access.json"
          value={address}
          onChange={setAddress}
        />
      )}
      {way === 'file' ? (
        <input
          type="file"
          aria-label="Manifest file"
          accept=".json,application/json"
          className="min-w-0 file:mr-2 file:rounded-md file:border file:border-edge file:px-2.5 file:py-1"
          onChange={(event) => addFile(event.target.files?.[0])}
        />
      ) : (
        <Button className="justify-self-start" onClick={() => (way === 'url' ? addUrl() : add(pasted, 'pasted text'))}>
          Load the manifest
        </Button>
      )}
      <div role="alert" className="grid gap-1 text-reserve empty:hidden">
        {[...new Map(faults.map((fault) => [keyOf(fault), fault]))].map(([key, fault]) => (
          <p key={key}>
            <Prose message={fault} />
          </p>
        ))}
      </div>
    </div>
  );
}
