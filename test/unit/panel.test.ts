import { expect, test } from 'vitest';
import { typedHost } from '../../lib/engine/ames/urls';
import { verdictLine } from '../../lib/engine/report/verdict-line';
import { linkedPage, page } from '../support/fixtures';
import { inspectFiles } from '../support/inspect';

test.each([
  ['Example.com', 'example.com'],
  [' https://news.example:8443/a?b ', 'news.example'],
  ['bücher.example.', 'xn--bcher-kva.example'],
  ['localhost', 'localhost'],
  ['http://intranet', 'intranet'],
  ['127.0.0.1:3000', '127.0.0.1'],
  ...['prod..test', '.test', '123', 'http://123', '1.2', '0x7f.1', 'prod', '*', 'a b.test', 'ann@news.example', ''].map(
    (text) => [text, null],
  ),
])('“%s” as a host is %s', (text, host) => expect(typedHost(text)).toBe(host));

test.each([
  [{ page: page() }, /^Permitted: search and answers\. Not permitted: storage and training\.$/],
  [{ page: linkedPage(), exchange: { status: 500 } }, /^Unknown: search and answers\./],
  [{ page: { status: 500 }, tab: page() }, /^Unconfirmed/],
  [{ page: { status: 500 } }, /could not be checked/],
  [{ page: page({ head: [] }) }, /^No AMES declaration/],
])('the verdict in one line, %#', async (files, line) => expect(verdictLine(await inspectFiles(files))).toMatch(line));
