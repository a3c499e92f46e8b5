// Requests through the proxy that HTTP_PROXY, HTTPS_PROXY and NO_PROXY call for.
import type { Agent } from 'node:http';

/** The proxy's own answer says nothing of the site, so it must not pass for a missing file. */
export const proxyRefusal = (status: number): Error => new Error(`the proxy answered ${status}`);

/** For one request. No error repeats the proxy's address, which may hold a password. */
export async function proxyAgent(proxy: string, url: URL, signal: AbortSignal | undefined): Promise<Agent> {
  if (!/^https?:\/\//i.test(proxy) || !URL.canParse(proxy))
    throw new Error('the proxy variable must be an address that starts with http:// or https://');
  if (url.protocol === 'http:') {
    const { HttpProxyAgent } = await import('http-proxy-agent');
    return new HttpProxyAgent(proxy, { signal });
  }
  const { HttpsProxyAgent } = await import('https-proxy-agent');
  return new HttpsProxyAgent(proxy, { signal });
}
