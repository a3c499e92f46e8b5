import { EyeOff } from 'lucide-react';
import type { ReactNode } from 'react';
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

export function HiddenNotice({ form, proposals, declined, onDecline }: HiddenNoticeProps): ReactNode {
  const { facts, rules, scope, created, overlay, save } = form;
  const accepted = proposals.filter((selector) => !declined.includes(selector));
  const isForSite = scope === 'site' && !accepted.some(isPositional);
  const isForPage = scope === 'page' || accepted.every(isPositional);
  const unlisted = facts.hidden?.unlisted ?? 0;
  const cause = facts.hidden ? `${countOf(unlisted, 'hidden part')} could not be listed` : 'The tab did not answer';
  const doubt = (!facts.hidden || unlisted > 0) && (
    <Notice tone="caution" icon={EyeOff}>
      {cause}, so the .ax.md may hold text that style sheets hide. Read it before you publish it.
    </Notice>
  );
  if (!proposals.length) return doubt;
  return (
    <div className="grid grid-cols-1 gap-2" data-hidden={proposals.length}>
      {doubt}
      <Notice tone="accent" icon={EyeOff}>
        Some text is hidden in this tab by style sheets, or left out of the live .ax.md. What is ticked stays out of the
        .ax.md below, but <code>ames build</code> publishes it unless the rules leave it out.
        <Disclosure summary={`See ${countOf(proposals.length, 'proposed rule')}, ${accepted.length} ticked`}>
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
          onClick={() => save(withOmitted(rules, scope, facts.address, accepted))}
        >
          Leave it out {isForSite ? 'across the site' : isForPage && 'of this page'}
        </Button>
      </Notice>
    </div>
  );
}
