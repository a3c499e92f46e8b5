// Promise calls throughout: with a callback, a message to a tab that has just left its page logs an error.
import { type Browser, browser } from 'wxt/browser';

type Handlers<Protocol> = Record<keyof Protocol, (data: never) => unknown>;
type Data<Handler> = Handler extends (data: infer Given) => unknown
  ? unknown extends Given
    ? undefined
    : Given
  : never;
type Reply = { value: unknown } | { error: string };

export interface Messaging<Protocol extends Handlers<Protocol>> {
  /** To the script in a tab, or else to the extension's own pages. Rejects when nobody answers. */
  sendMessage<Type extends keyof Protocol>(
    type: Type,
    data?: Data<Protocol[Type]>,
    tabId?: number,
  ): Promise<ReturnType<Protocol[Type]>>;
  onMessage<Type extends keyof Protocol>(
    type: Type,
    listener: (message: {
      data: Data<Protocol[Type]>;
      sender: Browser.runtime.MessageSender;
    }) => ReturnType<Protocol[Type]> | Promise<ReturnType<Protocol[Type]>>,
  ): () => void;
}

export function defineMessaging<Protocol extends Handlers<Protocol>>(): Messaging<Protocol> {
  return {
    async sendMessage(type, data, tabId) {
      const reply: Reply | undefined = await (tabId === undefined
        ? browser.runtime.sendMessage({ type, data })
        : browser.tabs.sendMessage(tabId, { type, data }));
      if (!reply || 'error' in reply) throw new Error(reply?.error ?? 'Nobody answered.');
      return reply.value as ReturnType<Protocol[typeof type]>;
    },
    onMessage(type, listener) {
      const receive: Parameters<typeof browser.runtime.onMessage.addListener>[0] = (message, sender, respond) => {
        if (message?.type !== type) return false;
        (async () => listener({ data: message.data, sender }))().then(
          (value) => respond({ value }),
          (error: Error) => respond({ error: error.message }),
        );
        return true;
      };
      browser.runtime.onMessage.addListener(receive);
      return () => browser.runtime.onMessage.removeListener(receive);
    },
  };
}
