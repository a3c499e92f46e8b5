import { Plus, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { IMAGE_TYPES } from '../../../lib/engine/ames/manifest';
import { Button } from '../../ui/Button';
import { Checkbox, Select } from '../../ui/fields';
import type { Form } from './form';
import { SelectorField } from './SelectorField';

const KINDS = [
  ['translation', 'A full translation (.ax.md)'],
  ['content', 'A translation of the main content alone'],
  ['manifest', 'A manifest with no text'],
  ['head', 'Head tags alone'],
  ['skip', 'Nothing'],
] as const;

const IMAGE_OPTIONS = [
  ['none', 'Do not declare it'] as const,
  ...IMAGE_TYPES.map((type) => [type, `Declare it as: ${type}`] as const),
];

function Omissions({ form }: { form: Form }): ReactNode {
  const omit = form.own.omit ?? [];
  return (
    <>
      {[...omit.entries()].map(([place, selector]) => (
        <SelectorField
          key={place}
          form={form}
          label="Leave out of translations"
          value={selector}
          onChange={(changed) => form.choose({ omit: omit.with(place, changed) })}
          action={
            <Button
              look="quiet"
              icon={Trash2}
              aria-label={`Stop leaving out ${selector}`}
              title="Delete this entry"
              onClick={() => form.choose({ omit: omit.toSpliced(place, 1) })}
            />
          }
        />
      ))}
      <Button icon={Plus} className="justify-self-start" onClick={() => form.choose({ omit: [...omit, ''] })}>
        Leave something out
      </Button>
    </>
  );
}

export function Publishing({ form }: { form: Form }): ReactNode {
  const { own, inForce, scope, facts, choose } = form;
  const isPage = scope === 'page';
  const hasFile = inForce.publish !== 'head' && inForce.publish !== 'skip';
  return (
    <>
      <Select
        label="Publish"
        name="publish"
        value={own.publish ?? ''}
        options={[['', isPage ? 'As the site does' : 'A translation, where it suits the page'], ...KINDS]}
        onChange={(publish) => choose({ publish: publish || undefined })}
      />
      <p className="text-[12px] text-muted">
        A .ax.md is public. Unless you choose otherwise, no text is published for a feed, or for a page that is hidden
        from search, is not free to read or permits nothing.
      </p>
      {hasFile && (
        <>
          <Checkbox
            label="Scripts change the main content’s containers"
            value={inForce.dynamicDom ?? facts.isDynamic}
            onChange={(dynamicDom) => choose({ dynamicDom })}
          />
          {(facts.hasHandWritten || inForce.keepHandWritten === false) && (
            <Checkbox
              label="Keep what was written by hand in the manifest"
              hint="Topic signals, visual register, media, language and dates."
              value={inForce.keepHandWritten ?? true}
              onChange={(keepHandWritten) => choose({ keepHandWritten })}
            />
          )}
          {(facts.hasImage || own.imageType) && (
            <Select
              label="The page’s lead image, if it has alt text"
              value={own.imageType ?? ''}
              options={[['', isPage ? 'As the site does' : 'Guess its type'], ...IMAGE_OPTIONS]}
              onChange={(imageType) => choose({ imageType: imageType || undefined })}
            />
          )}
          <Omissions form={form} />
        </>
      )}
    </>
  );
}
