import { Globe } from 'lucide-react';
import type { ReactNode } from 'react';
import { IMAGE_TYPES } from '../../../lib/engine/ames/manifest';
import { tupleFromSignals } from '../../../lib/engine/signals/signals';
import { describePolicy } from '../../../lib/engine/words/uses';
import { type Draft, statedBy } from '../../../lib/engine/write/draft';
import type { Start } from '../../../lib/engine/write/start';
import type { ViewProps } from '../../host/view-props';
import { Button } from '../../ui/Button';
import { Checkbox, Select, TextField } from '../../ui/fields';
import { Notice } from '../../ui/Notice';
import { Section } from '../../ui/Section';
import { PolicyEditor } from './PolicyEditor';
import { ZoneChoices } from './ZoneChoices';

const OFFERS = [
  ['translation', 'A full translation (.ax.md)'],
  ['manifest', 'A manifest with no translation'],
  ['head', 'Head tags alone'],
] as const;

const IMAGE_OPTIONS = [
  ['none', 'Do not declare it'] as const,
  ...IMAGE_TYPES.map((type) => [type, `Declare it as: ${type}`] as const),
];

interface DraftFormProps extends Pick<ViewProps, 'report' | 'overlay'> {
  start: Start;
  draft: Draft;
  onChange(changes: Partial<Draft>): void;
}

function OfferChoice({ report, start, draft, onChange }: DraftFormProps): ReactNode {
  const signedIn = report.files.page.signedIn;
  return (
    <Section title="3. What to publish">
      <Select
        label="Beside the head tags"
        value={draft.offer}
        options={signedIn ? OFFERS.slice(1) : OFFERS}
        onChange={(offer) => onChange({ offer })}
      />
      {draft.offer !== 'head' && (
        <Notice tone="accent" icon={Globe}>
          A .ax.md is public.{' '}
          {signedIn
            ? 'This page was fetched with your sign-in, so its text is not translated.'
            : 'It holds what an anonymous visitor is served, without hidden text or form values.'}
        </Notice>
      )}
      <p className="text-[12px] text-muted">
        {start.isPaywalled &&
          'This page says that it is not free to read, so a manifest with no translation suits it. '}
        {start.isFeed && 'This page is marked as a feed. '}
        Feeds and other pages without an end do not suit translation: give them the head tags alone.
      </p>
      {draft.offer !== 'head' && (
        <Checkbox
          label="Scripts change the main content’s containers"
          value={draft.dynamicDom}
          onChange={(dynamicDom) => onChange({ dynamicDom })}
        />
      )}
      {draft.offer !== 'head' && start.hasHandWritten && (
        <Checkbox
          label="Keep the manifest’s hand-written blocks"
          hint="Topic signals, visual register and media."
          value={draft.keepHandWritten}
          onChange={(keepHandWritten) => onChange({ keepHandWritten })}
        />
      )}
      {draft.offer === 'translation' && start.image && !report.manifest?.media && (
        <Select
          label="The page’s lead image, if it has alt text"
          value={draft.imageType ?? 'none'}
          options={IMAGE_OPTIONS}
          onChange={(type) => onChange({ imageType: type === 'none' ? null : type })}
        />
      )}
    </Section>
  );
}

function SiteChoice({ report, start, draft, onChange }: DraftFormProps): ReactNode {
  let hint = 'It covers every page of this host that has no tag of its own.';
  if (start.hasSiteFile) hint = 'The site has one. It stays as it is unless you change it here.';
  else if (report.files.site.state === 'unknown')
    hint = 'The present one could not be read. Check that you are not replacing it.';
  return (
    <Section title="4. The site’s default">
      <Checkbox
        label={start.hasSiteFile ? 'Change the site file' : 'Write a site file'}
        hint={hint}
        value={draft.site !== null}
        onChange={(write) => onChange({ site: write ? start.site : null })}
      />
      {draft.site && (
        <>
          <PolicyEditor subject="the site" choice={draft.site} onChange={(site) => onChange({ site })} />
          <p className="text-[12px] text-muted">Across the site: {describePolicy(statedBy(draft.site).policy)}</p>
        </>
      )}
    </Section>
  );
}

export function DraftForm(props: DraftFormProps): ReactNode {
  const { report, overlay, start, draft, onChange } = props;
  const signalled = !report.usesAmes && report.signals && tupleFromSignals(report.signals);
  return (
    <>
      <Section title="1. What this page permits">
        <PolicyEditor subject="this page" explained choice={draft.page} onChange={(page) => onChange({ page })} />
        {signalled && (
          <Button
            className="justify-self-start"
            onClick={() => onChange({ page: { ...draft.page, custom: false, tuple: signalled } })}
          >
            Start from the site’s other signals ({signalled})
          </Button>
        )}
        <TextField label="Publisher’s name" value={draft.publisher} onChange={(publisher) => onChange({ publisher })} />
      </Section>
      <Section title="2. Zones">
        <p className="text-[12px] text-muted">
          Mark the main content, and any part with other permissions, such as comments. The page shows the result.
        </p>
        <ZoneChoices
          zones={report.zones}
          keys={start.zoneKeys}
          draft={draft}
          overlay={overlay}
          onChange={(zones) => onChange({ zones })}
        />
      </Section>
      <OfferChoice {...props} />
      <SiteChoice {...props} />
    </>
  );
}
