import { expect, onTestFinished, test } from 'vitest';
import { ames } from '../support/command';
import { page } from '../support/fixtures';
import { serve } from '../support/server';

test('off a terminal, a crawl says that it waits, and what robots.txt kept it from', async () => {
  let refusals = 1;
  const body = '<a href="/busy">A</a><a href="/private/a">B</a><a href="/private/b">C</a>';
  const server = await serve({
    '/robots.txt': 'User-agent: *\nDisallow: /private',
    '/': page({ body }),
    '/busy': () => (refusals-- > 0 ? { status: 429, headers: { 'retry-after': '1' } } : page({ body })),
  });
  onTestFinished(server.close);
  const { stdout, stderr } = await ames('check', server.url('/'), '--crawl');
  expect(stderr).toBe('The site asked us to wait 1 second.\n');
  expect(stdout).toContain('2 linked but disallowed by robots.txt');
});
