import { isAgentName, requireArgument, requireFetch, requireUrl, requireUse } from '../ames/arguments';
import type { Use } from '../ames/policy';
import { getFileWith } from '../gather/redirects';
import { rememberingSiteFiles } from '../gather/site-cache';
import { readWith } from './read';
import type { Reading } from './reading';

export interface ReaderOptions {
  /** The name that robots.txt knows your agent by, such as `KelpBot`. Without it, the rules for all agents apply. */
  agent?: string;
  fetch?: typeof fetch;
}

export interface ReadOptions extends ReaderOptions {
  use: Use;
}

export type Reader = (url: string, options: Omit<ReadOptions, 'fetch'>) => Promise<Reading>;

/** A `read` that keeps each site's robots.txt and site file for an hour. */
export function createReader({ agent: usualAgent, fetch: fetcher = fetch }: ReaderOptions = {}): Reader {
  requireFetch(fetcher);
  const getFile = rememberingSiteFiles(getFileWith(fetcher));
  return async (url, options) => {
    requireUrl(url);
    requireUse(options?.use);
    const { use, agent = usualAgent } = options;
    requireArgument(agent === undefined || isAgentName(agent), 'agent', 'a name, such as KelpBot');
    return readWith(getFile, url, { use, agent });
  };
}

/** The main content of a page as Markdown, holding only what the use permits. */
export async function read(url: string, options: ReadOptions): Promise<Reading> {
  return createReader(options ?? {})(url, options);
}
