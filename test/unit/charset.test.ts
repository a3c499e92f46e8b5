import { expect, test } from 'vitest';
import { exchange, linkedPage, marker } from '../support/fixtures';
import { faultsOf, inspectFiles, serious } from '../support/inspect';

const WORDS = 'Le hibou chasse à côté du café.';
const html = (words, more = '') =>
  linkedPage(`<article><p>${words}</p></article>${more}`).replace('>Owls<', `>${words}<`);
const markdown = (words, more = '') =>
  exchange({ body: `${marker('article')}\n${words}\n${more}` }).replace('"Owls"', `"${words}"`);
const servedAs = (charset, body) => ({ body, headers: { 'content-type': `text/markdown; charset=${charset}` } });
const garbled = (text) => Buffer.from(text).toString('latin1');
const text = markdown(WORDS);

test.each([
  ['windows-1252 with no charset', Buffer.from(text, 'latin1'), 'charset=windows-1252'],
  ['UTF-8 served as Latin-1', servedAs('iso-8859-1', text), 'charset=utf-8'],
  ['UTF-8 served as UTF-16', servedAs('utf-16', text), 'charset=utf-8'],
  ['UTF-8 encoded twice', garbled(text), 'a second time'],
  ['UTF-16', Buffer.from(text, 'utf16le'), 'charset=utf-16le'],
  ['big-endian UTF-16', Buffer.from(text, 'utf16le').swap16(), 'charset=utf-16be'],
])('%s is one finding', async (_name, file, fix) => {
  for (const words of [WORDS, WORDS.replace('é.', '&eacute;.')]) {
    const report = await inspectFiles({ page: html(words), exchange: file });
    expect(serious(report)).toMatchObject([{ rule: 'exchange-charset', fix: expect.stringContaining(fix) }]);
  }
});

test('a file in the page’s own legacy charset is told that charset', async () => {
  const bytes = (source) => Buffer.from(source('\xf1\xee\xe2\xe0'), 'latin1');
  const page = { body: bytes(html), headers: { 'content-type': 'text/html; charset=windows-1251' } };
  const report = await inspectFiles({ page, exchange: bytes(markdown) });
  expect(serious(report)).toMatchObject([{ fix: expect.stringContaining('charset=windows-1251') }]);
});

test.each([
  ['a declared legacy charset', WORDS, servedAs('windows-1252', Buffer.from(text, 'latin1'))],
  ['a byte order mark', WORDS, Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ['garbled characters that the page has too', garbled('Café, or thé'), markdown(garbled('Café, or thé'))],
  ['a replacement character that the page has too', 'Caf\uFFFD', markdown('Caf\uFFFD')],
])('%s is no fault', async (_name, words, file) => {
  expect(faultsOf(await inspectFiles({ page: html(words), exchange: file }))).toEqual([]);
});

test('wider permissions and leaks are reported as in a well-encoded file', async () => {
  const remark = 'Сова охотится ночью у старой мельницы за рекой.';
  const page = html(WORDS, `<section data-ames-policy="1/0/0/0"><p>${remark}</p></section>`);
  const leaking = markdown(WORDS, `\n${remark}\n\n${marker('section | 1/0/0/0')}\n`).replace('train: 0', 'train: 1');
  const wellEncoded = await inspectFiles({ page, exchange: leaking });
  const misEncoded = await inspectFiles({ page, exchange: servedAs('iso-8859-1', leaking) });
  expect(serious(wellEncoded).filter(({ widens }) => widens).length).toBeGreaterThan(1);
  expect(faultsOf(misEncoded).sort()).toEqual([...faultsOf(wellEncoded), 'exchange-charset'].sort());
});
