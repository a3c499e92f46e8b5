import { Trash2 } from 'lucide-react';
import { type ReactNode, type SubmitEvent, useState } from 'react';
import { typedHost } from '../../../lib/engine/ames/urls';
import { useHost } from '../../host/context';
import { useStored } from '../../host/useStored';
import { Button } from '../../ui/Button';
import { Checkbox, TextField } from '../../ui/fields';
import { PageTitle } from '../../ui/PageTitle';
import { Section } from '../../ui/Section';

function Entries({
  entries,
  onRemove,
}: {
  entries: [key: string, text: string][];
  onRemove(key: string): void;
}): ReactNode {
  return (
    <ul className="divide-y divide-line rounded-lg border border-line empty:hidden">
      {entries.map(([key, text]) => (
        <li key={key} className="flex items-center justify-between gap-2 py-1 pr-1 pl-3" data-entry={key}>
          {text}
          <Button
            look="quiet"
            icon={Trash2}
            aria-label={`Remove ${key}`}
            title="Remove"
            onClick={() => onRemove(key)}
          />
        </li>
      ))}
    </ul>
  );
}

function AutoBadge(): ReactNode {
  const { access, storage } = useHost();
  const hosts = useStored(storage.autoBadgeHosts) ?? [];
  const [typed, setTyped] = useState(new URLSearchParams(location.search).get('host') ?? '');
  const [refusal, setRefusal] = useState('');

  async function turn(host: string, on: boolean): Promise<void> {
    const allowed = !on || (await access.request([host]));
    setRefusal(allowed ? '' : 'The browser did not give access, so it stays off.');
    if (allowed) await storage.setMember(storage.autoBadgeHosts, host, on);
    if (!on && host === access.EVERY_HOST) await access.revoke(host);
  }
  function add(event: SubmitEvent): void {
    event.preventDefault();
    const host = typedHost(typed);
    if (host) void turn(host, true).then(() => setTyped(''));
    else setRefusal('Enter a host such as example.com.');
  }

  return (
    <Section title="Automatic badge">
      <p>
        Shows a dot on the toolbar button when a page or its site has an AMES declaration. What it permits still takes a
        click. It reads only the page’s head and the site file, and keeps no history.
      </p>
      <Checkbox
        role="switch"
        label="On every site"
        hint="Your browser will ask for access to all sites."
        value={hosts.includes(access.EVERY_HOST)}
        onChange={(on) => turn(access.EVERY_HOST, on)}
      />
      <form className="flex items-end gap-2" onSubmit={add}>
        <div className="min-w-0 flex-1">
          <TextField label="Or on one site" placeholder="example.com" value={typed} onChange={setTyped} />
        </div>
        <Button type="submit">Turn on</Button>
      </form>
      <p role="alert" className="text-reserve empty:hidden">
        {refusal}
      </p>
      <Entries
        entries={hosts.filter((host) => host !== access.EVERY_HOST).map((host) => [host, host])}
        onRemove={(host) => turn(host, false)}
      />
    </Section>
  );
}

function StoredData(): ReactNode {
  const { storage } = useHost();
  const [stage, setStage] = useState<'idle' | 'asking' | 'cleared'>('idle');
  return (
    <Section title="Stored data">
      <p>Settings, sites’ rules, access manifests and audits stay in this browser. Nothing is sent anywhere.</p>
      <div className="flex flex-wrap items-center gap-2">
        <Button
          icon={Trash2}
          onClick={() => (stage === 'asking' ? storage.clear().then(() => setStage('cleared')) : setStage('asking'))}
        >
          {stage === 'asking' ? 'Yes, clear it all' : 'Clear stored data'}
        </Button>
        {stage === 'asking' && <Button onClick={() => setStage('idle')}>Keep it</Button>}
        <span aria-live="polite">{{ idle: '', asking: 'This cannot be undone.', cleared: 'Cleared.' }[stage]}</span>
      </div>
    </Section>
  );
}

export function OptionsPage(): ReactNode {
  const { storage } = useHost();
  const staged = Object.entries(useStored(storage.stagingHosts) ?? {});
  return (
    <main className="mx-auto grid max-w-150 grid-cols-1 gap-7 p-5">
      <PageTitle title="Options" />
      <AutoBadge />
      <Section title="Staging hosts">
        <p>
          {staged.length
            ? 'These origins are inspected as if they were the production host.'
            : 'None. Set one under Tools in the details panel, on the staging site.'}
        </p>
        <Entries
          entries={staged.map(([origin, host]) => [origin, `${origin} is treated as ${host}`])}
          onRemove={(origin) => storage.setEntry(storage.stagingHosts, origin, null)}
        />
      </Section>
      <StoredData />
    </main>
  );
}
