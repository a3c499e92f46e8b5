import { ShieldAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Widenings } from '../../../lib/engine/create/files';
import type { Scope } from '../../../lib/engine/create/scope';
import { useHost } from '../../host/context';
import { viewEngine } from '../../host/useEngine';
import { Button } from '../../ui/Button';
import { Checkbox } from '../../ui/fields';
import { Notice } from '../../ui/Notice';
import type { Form } from './form';
import { MessageList } from './MessageList';

interface WideningNoticeProps {
  form: Form;
  widenings: Widenings;
  confirmed: string | null;
  onConfirm(key: string | null): void;
}

export function WideningNotice({ form, widenings, confirmed, onConfirm }: WideningNoticeProps): ReactNode {
  const host = useHost();
  const { messages, key } = widenings;
  const keep = async (scope: Scope): Promise<void> =>
    form.save(await viewEngine(host).keepPublished(form.served, form.config, scope));
  return (
    <div data-widenings={messages.length}>
      <Notice tone="caution" icon={ShieldAlert} title="The config permits more than is published">
        <MessageList messages={messages} />
        <p className="mt-2">
          {confirmed === key
            ? 'The files below permit more.'
            : 'Until you choose, the files below keep what is published.'}
        </p>
        <div className="my-1.5 flex flex-wrap gap-2">
          <Button onClick={() => keep('site')}>Tighten the site’s config</Button>
          <Button onClick={() => keep('page')}>Tighten only this page’s</Button>
        </div>
        <Checkbox
          label="Permit more, as listed here"
          value={confirmed === key}
          onChange={(isConfirmed) => onConfirm(isConfirmed ? key : null)}
        />
      </Notice>
    </div>
  );
}
