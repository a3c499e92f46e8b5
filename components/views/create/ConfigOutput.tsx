import { History, PencilLine, Trash2, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { isPrivateUrl } from '../../../lib/engine/gather/guard';
import { countOf } from '../../../lib/engine/words/phrases';
import { Button } from '../../ui/Button';
import { ExternalLink } from '../../ui/ExternalLink';
import { Notice } from '../../ui/Notice';
import { Replacement } from '../shared/Replacement';
import { Output } from './Output';

interface ConfigOutputProps {
  text: string | null;
  site: string;
  isWidened: boolean;
  /** The site's other pages that still have a draft. */
  drafted: string[];
  onForget(url: string): void;
}

function EarlierDrafts({ drafted, onForget }: Pick<ConfigOutputProps, 'drafted' | 'onForget'>): ReactNode {
  return (
    <Notice tone="caution" icon={History}>
      This config does not have your earlier choices for {countOf(drafted.length, 'other page')} yet. Open each in
      Create before you use it.
      <ul className="mt-1 grid max-h-40 grid-cols-1 overflow-y-auto" data-drafted>
        {drafted.map((url) => (
          <li key={url} className="flex items-center gap-1">
            <span className="min-w-0 flex-1 truncate">
              <ExternalLink url={url}>{url.replace(new URL(url).origin, '')}</ExternalLink>
            </span>
            <Button
              look="quiet"
              icon={Trash2}
              aria-label={`Forget the choices for ${url}`}
              title="Forget them"
              onClick={() => onForget(url)}
            />
          </li>
        ))}
      </ul>
    </Notice>
  );
}

export function ConfigOutput({ text, site, isWidened, drafted, onForget }: ConfigOutputProps): ReactNode {
  if (!text)
    return (
      <Notice tone="muted" icon={PencilLine}>
        <code>ames.config.json</code> is offered once you have chosen above, since a build would use the wider config.
      </Notice>
    );
  return (
    <>
      {drafted.length > 0 && <EarlierDrafts drafted={drafted} onForget={onForget} />}
      {isPrivateUrl(site) && (
        <Notice tone="caution" icon={TriangleAlert}>
          The site’s address is a private one. Under Tools, check this as a copy of your production site. Your choices
          carry over.
        </Notice>
      )}
      <Output
        title="ames.config.json"
        where="Keep it with your site’s source."
        fileName="ames.config.json"
        text={text}
      />
      <p className="text-[12px] text-muted">
        Install the <code>ames-inspector</code> package, and run this after each build. <code>DIR</code> is the built
        site’s folder.{isWidened && ' Where its files permit less today, it tells you how to widen them.'}
      </p>
      <Replacement text="npx --no ames build DIR" />
      <p className="text-[12px] text-muted">
        No folder? A site that renders on a server, such as WordPress, gives this file to the package’s{' '}
        <code>createHandler</code>. See <code>docs/server.md</code> in the package.
      </p>
    </>
  );
}
