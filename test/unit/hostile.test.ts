import fc from 'fast-check';
import { expect, test } from 'vitest';
import { translate } from '../../lib';
import { shortAnswer } from '../../lib/engine/ames/uses';
import { openPage } from '../../lib/engine/create/open';
import { readAccessManifest } from '../../lib/engine/decide/access-manifest';
import { reportAsMarkdown } from '../../lib/engine/report/markdown';
import { redactReport } from '../../lib/engine/report/redact';
import { create, servedAs } from '../support/create';
import { ARTICLE, exchange, linkedPage, MARKDOWN, marker, ORIGIN, PAGE, page, site } from '../support/fixtures';
import { HOSTILE } from '../support/hostile';
import { inspectFiles } from '../support/inspect';
import { FUZZ_TIMEOUT, seeded } from '../support/random';
import { accessManifest } from '../support/requests';

const MAX_FINDINGS = 150;

const TANGLED = [
  '30,000 glued markers',
  '20,000 nested quotes',
  '20,000 nested bullets',
  '50,000 open brackets',
  '50,000 unclosed links',
  '50,000 unclosed comments',
];
const NO_PLAIN_YES = { '20,000 nested overrides with text': '≠/≠/0/0' };

test.each(Object.keys(HOSTILE))('%s: the verdict stands, and the findings stay few', async (name) => {
  const files = HOSTILE[name](1);
  const report = await inspectFiles({ ...files, tab: files.page });
  expect(report.policy).toBe('1/1/0/0');
  expect(shortAnswer(report.uses)).toBe(NO_PLAIN_YES[name] ?? '1/1/0/0');
  expect(report.findings.length).toBeLessThan(MAX_FINDINGS);
  expect(translate(files.page, { url: PAGE }).markdown).toContain('Owls hunt at dusk.');
});

test.each(TANGLED)('%s: with a stricter marker, Markdown too tangled to read could reserve anything', async (name) => {
  const files = HOSTILE[name](1);
  const report = await inspectFiles({ ...files, exchange: `${files.exchange}\n\n${marker('div | 0/0/0/0')}\n` });
  expect(shortAnswer(report.uses)).toBe('?/?/0/0');
});

const DEBRIS = [
  '',
  '0',
  '1',
  '/',
  ' ',
  '\n',
  '\r',
  '\0',
  '"',
  "'",
  '<',
  '>',
  '#',
  ':',
  '-',
  '|',
  '[',
  ']',
  '(',
  '{',
  '*',
  '&',
  '\\',
  '`',
  '\uFEFF',
  '\uD800',
  '%',
  '__proto__',
  'constructor',
  '---',
  '<!--',
  'custom',
];

/** The text with a few stretches overwritten, removed or doubled. */
const damaged = (text) =>
  fc
    .array(fc.tuple(fc.noBias(fc.nat(text.length)), fc.nat(6), fc.option(fc.constantFrom(...DEBRIS))), { maxLength: 3 })
    .map((edits) =>
      edits.reduce(
        (result, [at, length, debris]) =>
          result.slice(0, at) + (debris ?? result.slice(at, at + length).repeat(2)) + result.slice(at + length),
        text,
      ),
    );

const BODY = `${ARTICLE}<aside data-ames="notes" data-ames-policy="1/0/0/0"><table><tr><th>A<tr><td><a href="/b">B</a></table></aside>`;
const MORE = `media:\n  - id: a\n    url: ${ORIGIN}/a.png\n    type: photo\n    alt_text: A`;
const FILES = {
  page: damaged(linkedPage(BODY)),
  site: damaged(site()),
  exchange: damaged(
    exchange({
      more: MORE,
      body: `${MARKDOWN}\n${marker('notes | 1/0/0/0')}\n\n| A |\n| - |\n| [B](${ORIGIN}/b) ![A](ames-media:a) |\n`,
    }),
  ),
  '/robots.txt': damaged(`User-agent: *\nDisallow: /a*$\nContent-Usage: /s train-ai=n\nSitemap: ${ORIGIN}/sitemap.xml`),
  '/.well-known/tdmrep.json': damaged('[{"location":"/","tdm-reservation":1}]'),
  '/sitemap.xml': damaged(`<urlset><url><loc>${PAGE}.ax.md</loc></url></urlset>`),
  '/llms.txt': damaged('- [Owls](/story.ax.md)'),
};

test('damaged files never throw, and give a report that is plain JSON', { timeout: FUZZ_TIMEOUT }, async () => {
  const outcomes = new Set();
  await fc.assert(
    fc.asyncProperty(
      fc.record(FILES),
      FILES.page,
      damaged(JSON.stringify(accessManifest())),
      async (files, tab, manifest) => {
        const report = await inspectFiles({ ...files, tab, discover: true });
        expect(JSON.parse(JSON.stringify(report))).toEqual(report);
        expect(reportAsMarkdown(redactReport(report))).toContain(report.policy);
        const served = servedAs(files);
        const { config } = openPage(served);
        const created = create(served, config);
        const preview = created.files?.preview;
        // What is live makes sound rules. A damaged page may swallow the new tags, but cannot make them say something else.
        expect(created.faults).toEqual([]);
        if (preview?.layer === 'page') expect(preview.policy).toBe(config.policy.split(' ')[0]);
        outcomes.add(preview?.layer);

        const reading = readAccessManifest(manifest);
        if (reading.manifest) expect(reading.manifest).toEqual(JSON.parse(manifest.replace(/^\uFEFF/, '')));
        else expect(manifest).not.toBe(JSON.stringify(accessManifest()));
        outcomes.add(reading.manifest ? 'read' : 'refused');
      },
    ),
    seeded(500),
  );
  expect([...outcomes]).toEqual(expect.arrayContaining(['page', 'read', 'refused']));
});

test('a damaged declaration is never read as a grant that it does not state', { timeout: FUZZ_TIMEOUT }, async () => {
  const states = (text, before, tuple) => new RegExp(`${before}["']?\\s*${tuple}(?![\\d/])`, 'i').test(text);
  await fc.assert(
    fc.asyncProperty(damaged(page({ body: BODY })), FILES.site, async (html, siteFile) => {
      const report = await inspectFiles({ page: html, site: siteFile });
      for (const { policy, layer } of [report, ...report.zones].filter((answer) => /^\d/.test(answer.policy))) {
        const isStated = {
          site: states(siteFile, 'AMES-Policy\\s*:', policy) && siteFile.includes('index/ephemeral/store/train'),
          page: states(html, 'content\\s*=\\s*', policy) && html.includes('index/ephemeral/store/train'),
          zone: states(html, 'data-ames-policy\\s*=\\s*', policy) && report.layer === 'page',
        };
        expect(isStated[layer]).toBe(true);
      }
    }),
    seeded(1500),
  );
});
