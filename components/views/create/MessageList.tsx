import type { ReactNode } from 'react';
import { keyOf, type Message } from '../../../lib/engine/words/message';
import { Disclosure } from '../../ui/Disclosure';
import { Prose } from '../../ui/Prose';

const FIRST = 4;

function Items({ messages }: { messages: [string, Message][] }): ReactNode {
  return (
    <ul className="mt-1 grid list-disc grid-cols-1 gap-1 pl-4">
      {messages.map(([key, message]) => (
        <li key={key}>
          <Prose message={message} />
        </li>
      ))}
    </ul>
  );
}

/** Each message once, with all but the first few one step away. */
export function MessageList({ messages }: { messages: Message[] }): ReactNode {
  const distinct = [...new Map(messages.map((message) => [keyOf(message), message]))];
  if (!distinct.length) return null;
  return (
    <>
      <Items messages={distinct.slice(0, FIRST)} />
      {distinct.length > FIRST && (
        <Disclosure summary={`${distinct.length - FIRST} more`}>
          <Items messages={distinct.slice(FIRST)} />
        </Disclosure>
      )}
    </>
  );
}
