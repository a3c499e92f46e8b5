import { Forward } from 'lucide-react';
import { type ReactNode, type SubmitEvent, useState } from 'react';
import { hostOf, typedHost } from '../../../lib/engine/ames/urls';
import type { FileStatus } from '../../../lib/engine/gather/file';
import { listOf } from '../../../lib/engine/words/phrases';
import { useHost } from '../../host/context';
import { Button } from '../../ui/Button';
import { TextField } from '../../ui/fields';
import { Notice } from '../../ui/Notice';
import { PrivateGrantNote } from './PrivateGrantNote';

const NAMES: Partial<Record<FileStatus['kind'], string>> = { page: 'page', site: 'site file', exchange: '.ax.md' };

/** The browser hides where a redirect leads, so only the user can say which host to allow. */
export function RedirectOffer({ files }: { files: FileStatus[] }): ReactNode {
  const { access } = useHost();
  const [typed, setTyped] = useState('');
  const [refusal, setRefusal] = useState('');
  const names = [...new Set(files.map(({ kind }) => `the ${NAMES[kind] ?? 'RSL licence'}`))];
  const guesses = [...new Set(files.flatMap((file) => file.hostsToGrant))];

  function allowTyped(event: SubmitEvent): void {
    event.preventDefault();
    const host = typedHost(typed);
    setRefusal(host ? '' : 'Enter a host such as cdn.example.com.');
    // Firefox follows the redirect only with access to both of its ends.
    if (host) void access.request([host, ...files.map(({ url }) => hostOf(url))]);
  }

  return (
    <Notice
      tone="caution"
      icon={Forward}
      action={
        <>
          <form className="flex w-full items-end gap-2" onSubmit={allowTyped}>
            <div className="min-w-0 flex-1">
              <TextField
                label="Host that it leads to"
                placeholder="cdn.example.com"
                value={typed}
                onChange={setTyped}
              />
            </div>
            <Button type="submit">Allow</Button>
          </form>
          <p role="alert" className="w-full empty:hidden">
            {refusal}
          </p>
          {guesses.length > 0 && <Button onClick={() => access.request(guesses)}>Allow {listOf(guesses)}</Button>}
          <Button onClick={() => access.request([access.EVERY_HOST])}>Allow all sites</Button>
        </>
      }
    >
      A redirect for {listOf(names)} seems to leave this site, and the browser hides where it leads. Name the host, or
      allow all sites.
      <PrivateGrantNote />
    </Notice>
  );
}
