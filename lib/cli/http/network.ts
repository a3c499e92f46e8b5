// Requests from Node, which sees each redirect and each address that a name resolves to.
import { type LookupAddress, lookup } from 'node:dns';
import type { IncomingMessage } from 'node:http';
import { isIP, isIPv6, type LookupFunction } from 'node:net';
import { pipeline, Readable } from 'node:stream';
import { createBrotliDecompress, createUnzip } from 'node:zlib';
import { download, failedDownload, type GetFile, type HttpResponse } from '../../engine/gather/download';
import { isPrivateUrl } from '../../engine/gather/guard';
import { followRedirects, PrivateAddressError } from '../../engine/gather/redirects';

const isPrivateAddress = (address: string): boolean =>
  isPrivateUrl(`http://${isIPv6(address) ? `[${address}]` : address}`);

export interface Connection {
  /** The address that the user gave. Unless it is private itself, no request may go to a private one. */
  start: string;
  /** Sent to the origin of `start` alone. */
  headers: Record<string, string>;
  userAgent?: string | undefined;
  resolve?: typeof lookup;
}

function responseOf(response: IncomingMessage, url: string): HttpResponse {
  const status = response.statusCode ?? 0;
  const encoding = response.headers['content-encoding']?.toLowerCase() ?? '';
  const unpack = { gzip: createUnzip, deflate: createUnzip, br: createBrotliDecompress }[encoding];
  const body = unpack ? pipeline(response, unpack(), () => undefined) : response;
  return {
    url,
    status,
    ok: status >= 200 && status < 300,
    headers: { get: (name) => response.headersDistinct[name]?.join(', ') ?? null },
    body: Readable.toWeb(body) as HttpResponse['body'],
  };
}

export class Network {
  /** Why the latest request failed on the network, in the system's words. */
  lastFailure = '';
  readonly userAgent: string;
  private readonly start: URL;
  /** Settled by the first connection, and never again, so that a name cannot change its mind. */
  private allowsPrivate: boolean | undefined;

  constructor(private readonly connection: Connection) {
    this.start = new URL(connection.start);
    this.userAgent = connection.userAgent ?? 'AMES-Inspector';
  }

  readonly getFile: GetFile = async (url, kind) => {
    let isRefused = false;
    const file = await download(
      (address, init) =>
        this.follow(address, init).catch((error: NodeJS.ErrnoException) => {
          isRefused = error instanceof PrivateAddressError;
          this.lastFailure = error.code ?? error.message;
          throw error;
        }),
      url,
      kind,
    );
    return isRefused ? failedDownload(url, kind, 'private-address') : file;
  };

  private admit(host: string, addresses: string[]): void {
    if (host === this.start.hostname) this.allowsPrivate ??= addresses.every(isPrivateAddress);
    if (!this.allowsPrivate && addresses.some(isPrivateAddress)) throw new PrivateAddressError();
  }

  /** The connection uses the very addresses that were judged. */
  private readonly lookup: LookupFunction = (host, options, done) => {
    (this.connection.resolve ?? lookup)(host, { ...options, all: true }, (error, found: LookupAddress[]) => {
      try {
        if (error) throw error;
        this.admit(
          host,
          found.map(({ address }) => address),
        );
        done(null, found);
      } catch (refusal) {
        done(refusal as Error, []);
      }
    });
  };

  private async request(url: URL, { headers, signal }: RequestInit): Promise<IncomingMessage> {
    const literal = url.hostname.replace(/^\[|\]$/g, '');
    if (isIP(literal)) this.admit(url.hostname, [literal]);
    const { get } = await (url.protocol === 'https:' ? import('node:https') : import('node:http'));
    const own = url.origin === this.start.origin ? this.connection.headers : {};
    const options = {
      headers: {
        'user-agent': this.userAgent,
        'accept-encoding': 'gzip, br',
        ...(headers as Record<string, string>),
        ...own,
      },
      signal: signal ?? undefined,
      lookup: this.lookup,
      autoSelectFamily: true,
    };
    return new Promise((resolve, reject) => get(url, options, resolve).on('error', reject));
  }

  private follow(address: string, init: RequestInit): Promise<HttpResponse> {
    return followRedirects(async (url) => responseOf(await this.request(new URL(url), init), url), address, init);
  }
}
