import { ShieldAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { merged } from '../../../lib/engine/create/scope';
import { Button } from '../../ui/Button';
import { ExternalLink } from '../../ui/ExternalLink';
import { Notice } from '../../ui/Notice';
import type { Form } from './form';
import { onSingleClick } from './single-click';

/** Stands in for the config while the config is one deployed page's word for the whole site. */
export function StartedNotice({ form: { config, save }, page }: { form: Form; page: string }): ReactNode {
  return (
    <div data-started-from={page}>
      <Notice tone="caution" icon={ShieldAlert} title="This config was started from one page">
        It was read from <ExternalLink url={page}>{page.replace(new URL(page).origin, '')}</ExternalLink>. Other pages
        may permit less, or leave out more, and a fresh build would not keep that.
        <p className="mt-2">
          If the site has an <code>ames.config.json</code>, choose Import a config. Otherwise one is offered once you
          confirm the policy, <code>{config.policy}</code>.
        </p>
        <Button className="mt-1.5" onClick={onSingleClick(() => save(merged(config, { startedFrom: undefined })))}>
          Every page should permit this
        </Button>
      </Notice>
    </div>
  );
}
