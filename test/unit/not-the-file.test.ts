import { brotliCompressSync, deflateSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { ARTICLE, exchange, linkedPage, meta, page, site, USAGE } from '../support/fixtures';
import { inspectFiles, serious } from '../support/inspect';

const open = site({ Policy: '1/1/1/1' });
const inspectPage = (body, status = 200) =>
  inspectFiles({ page: { body, status, headers: { 'content-type': 'text/html; charset=utf-8' } }, site: open });
const upTo = (text) => page().slice(0, page().indexOf(text));
const refresh = (content) => `<meta http-equiv="Refresh" content="${content}">`;
const NOTICE = '<p>This page has moved. <a href="/new">Follow it</a>.</p>';

test.each([
  ['nothing', '', 'an empty file'],
  ['plain words', 'Too many requests, 3 < 5', 'no HTML tag'],
  ['JSON', '{"error":"slow down"}', 'JSON'],
  ['JSON with a page in it', JSON.stringify({ html: page() }), 'JSON'],
  ['a JSON list that is cut off', '\n[1, "<p>Owls</p>', 'JSON'],
  ['XML', '<Error><Code>AccessDenied</Code></Error>', 'XML'],
  ['a self-closed script', page({ head: ['<script src="a.js"/>', meta('0/0/0/0')] }), 'self-closed'],
  ['gzip', gzipSync(page()), 'compressed'],
  ['gzip that keeps its tags', gzipSync(page(), { level: 0 }), 'compressed'],
  ['deflate', deflateSync(page()), 'compressed'],
  ['Brotli', brotliCompressSync(page()), 'compressed'],
  ['UTF-16 with no mark', Buffer.from(page(), 'utf16le'), 'NUL'],
  ['a file whose end is zeroes', upTo('<article') + '\0'.repeat(99), 'NUL'],
  ['a cut in an attribute', `${upTo('<article')}<article data-ames-policy="0/0`, 'inside a tag'],
  ['a cut after <', `${upTo('<article')}<`, 'inside a tag'],
  ['a cut after a stray </body>', `${upTo('<article')}</body><div><p class`, 'inside a tag'],
  ['a quote that never closes', page({ body: '<div class="a>Owls</div>' }), 'inside a tag'],
  ['a cut in a comment', `${upTo('<article')}<!-- a`, 'inside a comment'],
  ['a cut in a script', `${upTo('<link')}<script>if (a <`, 'inside `<script>`'],
  ['a cut in a style', `${upTo('<link')}<style>a {`, 'inside `<style>`'],
  ['a cut in the title', upTo('</title>'), 'inside `<title>`'],
  ['a cut between head tags', upTo('<link'), 'inside `<head>`'],
  ['an empty page that refreshes', page({ head: [meta(), refresh('60;/new')], body: '' }), 'news.example/new'],
  ['a notice that refreshes', page({ head: [refresh("10, URL = '/new'")], body: NOTICE }), 'news.example/new'],
])('%s is not the page', async (_name, body, cause) => {
  const report = await inspectPage(body);
  expect(report.policy).toBe('unknown');
  expect(serious(report)).toMatchObject([{ rule: 'page-unreadable', message: expect.stringContaining(cause) }]);
});

test.each([
  ['no end tags', '<title>Owls</title><p>Owls &amp'],
  ['an implied head and no body', '<title>Owls</title>'],
  ['a head that the body closes', '<head><title>Owls</title><p>Owls'],
  ['a cut after the body', `${page({ head: [] })}<script>track(`],
  ['a comment that is never closed', page({ head: [], body: `${ARTICLE}<!-- old` })],
  ['a script that is never closed', page({ head: [], body: `${ARTICLE}<script src="a.js"/>` })],
  ['a warning before the doctype', `[notice] old call\n${page({ head: [] })}`],
  ['a stray control character', page({ head: [], title: 'Owls\b' })],
  ['a refresh of itself', page({ head: [refresh('5')], body: '' })],
  ['a refresh to its own address', page({ head: [refresh('5; url=/story#top')], body: '' })],
  ['a refresh without scripts', page({ head: [`<noscript>${refresh('0; url=/plain')}</noscript>`], body: '' })],
  ['an article that refreshes', page({ head: [refresh('0; url=/new')], body: ARTICLE.repeat(20) })],
  ['a slow refresh', page({ head: [refresh('11; url=/new')], body: NOTICE })],
  ['a policy and a refresh', page({ head: [USAGE, meta('1/1/1/1'), refresh('0; url=/new')], body: NOTICE })],
])('a page with %s is read', async (_name, body) => {
  expect((await inspectPage(body)).policy).toBe('1/1/1/1');
});

test.each([202, 206])('a %i makes any file unknown', async (status) => {
  const reports = [
    await inspectPage(page(), status),
    await inspectFiles({ page: page(), site: { status, body: open } }),
    await inspectFiles({ page: linkedPage(), exchange: { status, body: exchange() } }),
  ];
  for (const [at, file] of ['page', 'site', 'exchange'].entries()) {
    expect(reports[at].files[file].state).toBe('unknown');
    expect(serious(reports[at])).toMatchObject([
      { rule: `${file}-unreadable`, fix: expect.stringContaining(`${status}`) },
    ]);
  }
});

test('an empty page with a Refresh header, and a site file that is not text, are unknown', async () => {
  const stub = { body: page({ head: [], body: '' }), headers: { refresh: '0; url=/login' } };
  for (const files of [
    { page: stub, site: open },
    { page: page({ head: [] }), site: gzipSync(open) },
  ])
    expect((await inspectFiles(files)).policy).toBe('unknown');
});
