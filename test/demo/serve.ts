import { readFileSync } from 'node:fs';
import { serve } from '../support/server';
import { layout, NAME, story } from './layout';
import { demoPages, frontPage } from './pages';
import { GATES, HEDGE } from './stories';

const asset = (name) => readFileSync(new URL(`site/${name}`, import.meta.url));

const siteFile = (domain) => `# The default for every page of this site that declares nothing itself.
AMES-Version: 0.9
AMES-Policy: 1/1/0/0
AMES-Positions: index/ephemeral/store/train
AMES-Values: 1=allow, 0=deny
AMES-Publisher: ${NAME}
AMES-Domain: ${domain}
AMES-Spec: https://openames.org/v0.9
`;

export const REWRITE = `document.querySelector('[name="ames-policy"]').content = '1/0/0/0';
document.querySelector('article').append(Object.assign(document.createElement('div'), { textContent: 'A script added this line.' }));
`;

const PLAIN_ROBOTS = `User-agent: *
Content-Signal: search=yes, ai-train=no
Allow: /

User-agent: GPTBot
User-agent: CCBot
Disallow: /
`;

/** A site file speaks for a whole origin, so the pages without a valid one are on ports of their own. */
export async function serveDemo(firstPort = 0) {
  const [main, plain, staging] = await Promise.all([0, 1, 2].map((step) => serve({}, firstPort && firstPort + step)));
  const home = main.url('');
  const pages = demoPages(home);
  const assets = { '/style.css': asset('style.css'), '/hedge.svg': asset('hedge.svg') };
  const simple = (text, tip, head) =>
    layout({ home, title: text.title, main: story(text.title, text.paragraphs), tip, head });
  const listed = pages.flatMap(({ files }) => Object.keys(files)).filter((path) => path !== '/mistakes/stale.ax.md');

  Object.assign(main.files, assets, ...pages.map(({ files }) => files), {
    '/': frontPage(home, pages, [
      { path: plain.url('/'), card: 'No AMES', summary: 'Like nearly every site today. Add it in two minutes.' },
      {
        path: staging.url('/'),
        card: 'A staging copy',
        summary: 'Its site file names the production host.',
        fault: true,
      },
    ]),
    '/terms': simple({
      title: 'Terms for automated use',
      paragraphs: ['Write to us first. We usually say yes to schools and surveys.'],
    }),
    '/rewrite.js': REWRITE,
    '/.well-known/ames-ai.txt': siteFile('127.0.0.1'),
    '/robots.txt': `User-agent: *\nAllow: /\n\nUser-agent: GPTBot\nDisallow: /\n\nSitemap: ${home}/sitemap.xml\n`,
    '/llms.txt': `# ${NAME}\n\n- [${HEDGE.title}](${home}/hedge.ax.md)\n`,
    '/sitemap.xml': `<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
${['/', ...listed].map((path) => `  <url><loc>${home}${path}</loc><lastmod>2026-09-21</lastmod></url>`).join('\n')}
</urlset>
`,
  });
  Object.assign(plain.files, assets, {
    '/': simple(
      GATES,
      'This site has no AMES. The popup sums up what it signals in other ways, and offers to write the files.',
      [`<meta property="og:site_name" content="${NAME}">`],
    ),
    '/robots.txt': PLAIN_ROBOTS,
  });
  Object.assign(staging.files, assets, {
    '/': simple(
      HEDGE,
      'The site file names hedgerow.example. Open the details, then Tools, and treat this origin as that host.',
    ),
    '/.well-known/ames-ai.txt': siteFile('hedgerow.example'),
  });

  return {
    ...main,
    plain,
    staging,
    close() {
      for (const server of [main, plain, staging]) server.close();
    },
  };
}
