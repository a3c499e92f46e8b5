import { expect, test } from 'vitest';
import { locate, parsePage } from '../../lib/engine/parse/page';
import { translate } from '../../lib/engine/write/translate';
import { create, servedAs, startedOn } from '../support/create';
import { ARTICLE, meta, PAGE, site, USAGE } from '../support/fixtures';
import { inspectFiles, serious } from '../support/inspect';

const contentType = 'application/xhtml+xml';
const NS = 'http://www.w3.org/1999/xhtml';
const DOCTYPE = '<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0 Strict//EN" "xhtml1-strict.dtd">';
const TAGS = (USAGE + meta('1/0/0/0')).replaceAll('">', '"/>');
const xhtml = ({ head = TAGS, body = ARTICLE, prolog = '', title = 'Owls' } = {}) =>
  `${prolog}<html xmlns="${NS}"><head><title>${title}</title><script src="a.js"/>${head}</head><body>${body}</body></html>`;
const inspectXhtml = (body) =>
  inspectFiles({ page: { body, headers: { 'content-type': contentType } }, site: site({ Policy: '1/1/1/1' }) });

test('self-closed elements close, and only XHTML’s own elements are zones', async () => {
  const body = `<div/><h:nav xmlns:h="${NS}"/><div xmlns="urn:other"/><DIV/><template><div/></template>${ARTICLE}`;
  const report = await inspectXhtml(xhtml({ body }));
  expect(report.policy).toBe('1/0/0/0');
  expect(report.zones.map(({ name }) => name)).toEqual(['div', 'nav', 'article']);
  expect(serious(report)).toEqual([]);
});

test.each([
  ['an open tag', xhtml({ head: meta() }), 'Missing end tag for element meta (line 1'],
  ['a cut', xhtml().slice(0, -20), 'end tag'],
  ['an HTML entity', xhtml({ prolog: '<!DOCTYPE html>', title: '&eacute;' }), '&eacute;'],
  ['an unknown entity', xhtml({ prolog: DOCTYPE, title: '&owl;' }), '&owl;'],
  ['an undeclared prefix', xhtml({ body: '<p a:b="c"/>' }), 'a:b'],
  ['no namespace', xhtml().replace(` xmlns="${NS}"`, ''), 'root element'],
  ['endless nesting', xhtml({ body: '<div>'.repeat(100_000) }), 'too deeply'],
])('XHTML with %s is unknown', async (_name, text, cause) => {
  const report = await inspectXhtml(text);
  expect(report.policy).toBe('unknown');
  expect(serious(report)).toMatchObject([{ rule: 'page-unreadable', message: expect.stringContaining(cause) }]);
});

test.each([
  ['an XHTML doctype', xhtml({ prolog: DOCTYPE, title: 'Caf&eacute;' })],
  ['UTF-8 by default', xhtml({ title: 'Café', head: '<meta charset="koi8-r"/>' })],
  [
    'a declared encoding',
    Buffer.from(xhtml({ prolog: '<?xml version="1.0" encoding="ISO-8859-1"?>', title: 'Café' }), 'latin1'),
  ],
])('characters are read under %s', async (_name, body) => {
  expect((await inspectXhtml(body)).title).toBe('Café');
});

test('tags and attributes are found in the text as it was served', () => {
  const tag = `<div title="a > b"\r\n data-ames = 'talk'>`;
  const text = xhtml({ body: `\r\n🦉\r\n ${tag}Hi</div>` });
  const page = parsePage(text, true, 'xhtml');
  const spans = [undefined, 'data-ames'].map((name) => locate(page, page.outline.containers[0], name));
  expect(spans.map(({ start, end }) => text.slice(start, end))).toEqual([tag, "data-ames = 'talk'"]);
  expect(spans[0].node.sourceCodeLocation).toMatchObject({ startLine: 3, startCol: 2 });
});

test('a translation is that of the same page in HTML', () => {
  const body = '<article><p>a &lt; b</p><table>\n<tr><th>Owl</th></tr>\n<tr><td>Barn</td></tr></table></article>';
  const text = xhtml({ body });
  const { markdown } = translate(text, { url: PAGE, contentType });
  expect(markdown).toContain('| Barn |');
  expect(markdown).toBe(translate(text.replace('a.js"/>', 'a.js"></script>'), { url: PAGE }).markdown);
  expect(() => translate(xhtml({ head: meta() }), { url: PAGE, contentType })).toThrow('Missing end tag');
});

test.each([
  ['no tags', xhtml({ head: '' })],
  ['tags with end tags', xhtml({ head: `${meta()}</meta>` })],
  ['an empty head', `<html xmlns="${NS}"><head/><body>${ARTICLE}</body></html>`],
  ['no head', `<html xmlns="${NS}"><body>${ARTICLE}</body></html>`],
  ['a prefix', xhtml().replace(/<\/?/g, '$&h:').replace('xmlns', 'xmlns:h')],
])('Create writes self-closed tags for XHTML with %s', (_name, page) => {
  const served = servedAs({ page }, { contentType });
  const created = create(served, startedOn(served)).files;
  expect(created.headTags).toMatch(/^(?:<[^>]+ \/>\n?){3}$/);
  expect(created.preview.layer).toBe('page');
  expect(created.exchange.text).toContain('Owls hunt at dusk.');
});

test('a tag that we offer for an XHTML page is closed', async () => {
  const body = `<html xmlns="http://www.w3.org/1999/xhtml"><head><meta name="ames-policy" content="custom"/></head><body>Owls</body></html>`;
  const { findings } = await inspectFiles({ page: { body, headers: { 'content-type': 'application/xhtml+xml' } } });
  expect(findings[0].replacement).toBe('<link rel="automated-usage" href="https://openames.org/v0.9" />');
});
