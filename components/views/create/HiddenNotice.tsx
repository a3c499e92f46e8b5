import { EyeOff } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Doubts } from '../../../lib/engine/create/doubts';
import { isPositional, withOmitted } from '../../../lib/engine/create/scope';
import { countOf } from '../../../lib/engine/words/phrases';
import { Button } from '../../ui/Button';
import { Disclosure } from '../../ui/Disclosure';
import { Checkbox } from '../../ui/fields';
import { Notice } from '../../ui/Notice';
import type { Form } from './form';
import { MatchList } from './SelectorField';

interface HiddenNoticeProps {
  form: Form;
  proposals: string[];
  declined: string[];
  onDecline(selectors: string[]): void;
}

function DoubtNotice({ doubts, overlay }: { doubts: Doubts; overlay: Form['overlay'] }): ReactNode {
  const parts = countOf(doubts.count, 'part');
  return (
    <div data-doubts={doubts.kind}>
      <Notice tone="caution" icon={EyeOff}>
        {doubts.kind === 'hidden'
          ? `Style sheets hide ${parts} of the .ax.md for which no selector could be proposed.`
          : `${parts} of the .ax.md could not be checked for hidden text, because scripts changed or removed what was served.`}{' '}
        To leave text out, add its selector under What to publish. It may need an element of its own.
        <MatchList matches={doubts} overlay={overlay} />
      </Notice>
    </div>
  );
}

export function HiddenNotice({ form, proposals, declined, onDecline }: HiddenNoticeProps): ReactNode {
  const { facts, config, scope, created, overlay, save } = form;
  const accepted = proposals.filter((selector) => !declined.includes(selector));
  const isForSite = scope === 'site' && !accepted.some(isPositional);
  const isForPage = scope === 'page' || accepted.every(isPositional);
  const doubt = facts.hidden ? (
    created?.doubts.map((doubts) => <DoubtNotice key={doubts.kind} doubts={doubts} overlay={overlay} />)
  ) : (
    <Notice tone="caution" icon={EyeOff}>
      The tab did not answer, so the .ax.md may hold text that style sheets hide. Read it before you publish it.
    </Notice>
  );
  if (!proposals.length) return doubt;
  return (
    <div className="grid grid-cols-1 gap-2" data-hidden={proposals.length}>
      {doubt}
      <Notice tone="accent" icon={EyeOff}>
        Some text is hidden in this tab by style sheets, or left out of the published .ax.md. What is ticked stays out
        of the .ax.md below, but <code>ames build</code> or the handler publishes it unless the config leaves it out.
        <Disclosure summary={`See ${countOf(proposals.length, 'proposed selector')}, ${accepted.length} ticked`}>
          {proposals.map((selector) => {
            const matches = created?.matches.get(selector);
            return (
              <div key={selector} data-proposal={selector}>
                <div className="font-mono text-[12px]">
                  <Checkbox
                    label={selector}
                    value={accepted.includes(selector)}
                    onChange={(isLeftOut) =>
                      onDecline(isLeftOut ? declined.filter((other) => other !== selector) : [...declined, selector])
                    }
                  />
                </div>
                {matches && <MatchList matches={matches} overlay={overlay} />}
              </div>
            );
          })}
        </Disclosure>
        <Button
          className="mt-1.5"
          disabled={!accepted.length}
          onClick={() => save(withOmitted(config, scope, facts.address, accepted))}
        >
          Leave it out {isForSite ? 'across the site' : isForPage && 'of this page'}
        </Button>
      </Notice>
    </div>
  );
}
