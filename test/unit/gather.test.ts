import { afterEach, expect, test, vi } from 'vitest';
import { carriesToken } from '../../lib/engine/ames/tokens';
import { download } from '../../lib/engine/gather/download';
import { guarded, isPrivateUrl } from '../../lib/engine/gather/guard';
import { LIMITS } from '../../lib/engine/parse/limits';
import { exchange, link, linkedPage, meta, PAGE, page, site, USAGE } from '../support/fixtures';
import { faultsOf, getFileFrom, inspectFiles } from '../support/inspect';

afterEach(() => vi.useRealTimers());

test.each(
  'localhost app.localhost intranet printer.local db.internal 127.0.0.1 2130706433 0x7f.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 [::1] [fd00::1] [fe80::1] [::ffff:10.0.0.1] localhost.'.split(
    ' ',
  ),
)('%s is private', (host) => expect(isPrivateUrl(`http://${host}/`)).toBe(true));

test.each(['news.example', 'local.example', '172.32.0.1', '[2606:4700::1]'])('%s is public', (host) =>
  expect(isPrivateUrl(`http://${host}/`)).toBe(false),
);

test('a public page reaches neither private addresses nor other schemes, and a private final URL is discarded', async () => {
  const getFile = getFileFrom({ '/hop': { body: 'secret', from: 'http://localhost/admin' } });
  const fromPublic = guarded(getFile, PAGE);
  const results = await Promise.all(
    ['http://localhost/a', 'file:///etc/hosts', 'https://news.example/hop'].map((url) => fromPublic(url, 'exchange')),
  );
  expect(results.map(({ failure, bytes }) => [failure, bytes.length])).toEqual([
    ['private-address', 0],
    ['not-web', 0],
    ['private-address', 0],
  ]);
  expect(getFile.requested).toEqual(['https://news.example/hop']);
});

test.each([
  ['?token=a', true],
  ['?resetKey=a', true],
  ['?X-Amz-Signature=a', true],
  ['?t=3f9a1c7e5b2d48a6c0e9f1b3', true],
  ['?id=123e4567-e89b-42d3-a456-426614174000', true],
  ['?page=2&author=ann&keyword=owls&zipcode=1', false],
  ['?utm_source=a&fbclid=3f9a1c7e5b2d48a6c0e9f1b3', false],
  ['?slug=how-to-read-the-age-of-a-hedge-2026', false],
])('%s carries a token: %s', (query, expected) => expect(carriesToken(PAGE + query)).toBe(expected));

test.each([
  ['never answers', () => new Promise(() => undefined)],
  [
    'stalls in the body',
    async () => new Response(new ReadableStream({ start: (stream) => stream.enqueue(new Uint8Array(9)) })),
  ],
])('a server that %s times out after ten seconds', async (_, fetcher) => {
  vi.useFakeTimers();
  const result = download(fetcher, PAGE, 'page');
  await vi.advanceTimersByTimeAsync(10_000);
  expect(await result).toMatchObject({ state: 'unknown', failure: 'timeout' });
});

test('an endless body is cancelled at the limit', async () => {
  const source = {
    sent: 0,
    pull: (stream) => stream.enqueue(new Uint8Array(100_000).fill(source.sent++)),
    cancel: vi.fn(),
  };
  expect((await download(async () => new Response(new ReadableStream(source)), PAGE, 'site')).failure).toBe(
    'too-large',
  );
  expect(source.sent).toBeLessThan(10);
  expect(source.cancel).toHaveBeenCalled();
});

test.each([
  ['page', (size) => ({ page: page().padEnd(size) })],
  ['site', (size) => ({ page: page(), site: site().padEnd(size, '\n') })],
  ['exchange', (size) => ({ page: linkedPage(), exchange: exchange().padEnd(size, `\n${' '.repeat(999)}`) })],
])('the %s is read at its limit, and unknown one byte over', async (kind, filesOf) => {
  const [under, over] = [await inspectFiles(filesOf(LIMITS[kind])), await inspectFiles(filesOf(LIMITS[kind] + 1))];
  expect([under.files[kind].state, faultsOf(under)]).toEqual(['found', []]);
  expect(over.files[kind]).toMatchObject({ state: 'unknown', failure: 'too-large' });
});

test('the manifest is read at its limit, and unknown one byte over', async () => {
  const sized = (size) => exchange({ more: '#'.repeat(size - exchange({ body: '' }).length + 7) });
  const stateAt = async (size) =>
    (await inspectFiles({ page: linkedPage(), exchange: sized(size) })).layers.exchange.state;
  expect([await stateAt(LIMITS.manifest), await stateAt(LIMITS.manifest + 1)]).toEqual(['agrees', 'unknown']);
});

test.each([
  ['a late meta charset', `<!--${' '.repeat(5000)}--><meta charset="shift_jis">`, {}, [0x93, 0xfa, 0x96, 0x7b], '日本'],
  [
    'the header over the meta',
    '<meta charset="utf-8">',
    { 'content-type': 'text/html; charset="ISO-8859-1"' },
    [0x93, 0xe9, 0x94],
    '“é”',
  ],
])('the page is decoded by %s', async (_, declaration, headers, bytes, title) => {
  const body = Buffer.concat([
    Buffer.from(`<!doctype html>${declaration}${USAGE}${meta()}${link()}<title>`),
    Buffer.from(bytes),
    Buffer.from('</title>'),
  ]);
  expect((await inspectFiles({ page: { body, headers } })).title).toBe(title);
});
