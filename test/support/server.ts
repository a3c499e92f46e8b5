import { createServer } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { extname } from 'node:path';

const TYPES = {
  '.md': 'text/markdown; charset=utf-8',
  '.txt': 'text/plain; charset=utf-8',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.svg': 'image/svg+xml',
  '.xml': 'application/xml',
  '.json': 'application/json',
  '.pdf': 'application/pdf',
};

/**
 * Serves `files` on loopback, by `host/path` or by path. A file is its body, `{ body, status, headers }`, or a
 * function of the request and response that returns one of those, or nothing if it answers by itself.
 * With a `certificate`, which is `{ key, cert }`, it serves https.
 */
export async function serve(files = {}, port = 0, certificate = null) {
  const requests = [];
  async function answer(request, response) {
    const { hostname, pathname } = new URL(request.url, `http://${request.headers.host}`);
    requests.push({ host: hostname, path: pathname, url: request.url, headers: request.headers, at: Date.now() });
    const entry = files[hostname + pathname] ?? files[pathname] ?? files['*'] ?? { status: 404, body: 'Not found' };
    const file = typeof entry === 'function' ? await entry(request, response) : entry;
    if (file === undefined) return;
    const {
      body = '',
      status = 200,
      headers = {},
    } = typeof file === 'string' || file instanceof Uint8Array ? { body: file } : file;
    const type = TYPES[extname(pathname)] ?? 'text/html; charset=utf-8';
    response.writeHead(status, { 'content-type': type, ...headers }).end(body);
  }
  const server = certificate ? createSecureServer(certificate, answer) : createServer(answer);
  await new Promise((resolve, reject) => server.once('error', reject).listen(port, '127.0.0.1', resolve));
  return {
    files,
    requests,
    port: server.address().port,
    url: (path, host = '127.0.0.1') => `${certificate ? 'https' : 'http'}://${host}:${server.address().port}${path}`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

export function held(body) {
  const gate = {};
  const opened = new Promise((resolve) => {
    gate.release = resolve;
  });
  // The browser's own navigation is let through: only it sends this header.
  gate.file = (request) => (request.headers['upgrade-insecure-requests'] ? body : opened.then(() => body));
  return gate;
}
