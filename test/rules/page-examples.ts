import {
  ARTICLE,
  exchange,
  LEGEND,
  link,
  linkedPage,
  MARKDOWN,
  marker,
  meta,
  ORIGIN,
  page,
  SITE_PATH,
  site,
  USAGE,
} from '../support/fixtures';
import { body, described, head, translated } from './builders';

const custom = (more = '') => `<meta name="ames-policy" content="custom"${more}>`;
const openSite = { given: 'The site file says `1/1/1/1`.', files: { site: site({ Policy: '1/1/1/1' }) } };
const grown = linkedPage('<article><p>Owls hunt at dusk.</p><div>An advert</div></article>');
const dynamic = exchange({ more: '  dynamic_dom: true' });
const afterFigure = (html, markdown) => ({
  page: linkedPage(`<article><figure data-ames-policy="1/1/1/1"></figure>${html}</article>`),
  exchange: exchange({ body: `${marker('article')}\n${marker('figure | 1/1/1/1')}\n${markdown}` }),
});

export const pageExamples = {
  'page-unreadable': described(
    ['The page answers 403.', { page: { status: 403 }, site: site() }],
    ['It answers 200.', {}],
  ),
  'page-substituted': described(
    [
      'A visitor who is not signed in gets a page titled “Sign in”, with no policy.',
      { page: page({ head: [], title: 'Sign in' }), tab: page() },
    ],
    ['That visitor gets the same page as your browser.', { tab: page() }],
  ),
  'site-unreadable': described(
    ['The site file answers 503.', { site: { status: 503 } }],
    ['It answers 200 or 404.', { site: site() }],
  ),
  'site-soft-404': described(['Its address serves the home page.', { site: page() }], ['It answers 404.', {}]),
  'site-redirected': described(
    ['It redirects to `cdn.example`.', { site: { body: site(), from: `https://cdn.example${SITE_PATH}` } }],
    [
      'It redirects to the same host with `www.` in front.',
      { site: { body: site(), from: `https://www.news.example${SITE_PATH}` } },
    ],
  ),
  'site-absent': described(
    ['The page has a policy, and there is no site file.', {}],
    ['There is a site file.', { site: site() }],
  ),
  'exchange-unreadable': described(
    ['The linked file answers 500.', { ...translated, exchange: { status: 500 } }],
    ['It answers 200.', translated],
  ),
  'exchange-absent': described(
    ['The linked file answers 404, or is an HTML page.', { page: linkedPage() }],
    ['It is there.', translated],
  ),

  'policy-value': head(meta('1,1,0,0'), meta()),
  'policy-legend': head('<meta name="ames-policy" content="1/1/0/0">', meta()),
  'policy-outside-head': head(`<img src="/pixel.gif">\n${meta()}`, `${meta()}\n<img src="/pixel.gif">`),
  'policy-conflict': head(`${meta()}\n${meta('1/1/1/1')}`, meta()),
  'policy-repeated': head(`${meta()}\n${meta()}`, meta()),
  'policy-surplus': head(custom(` data-positions="${LEGEND}"`), custom()),
  'policy-notice': head(custom(' data-notice="/terms"'), custom(` data-notice="${ORIGIN}/terms"`)),
  'policy-missing': head(USAGE, `${USAGE}\n${meta()}`, { alone: true }),
  'policy-misnamed': head(meta().replace('name=', 'property='), meta(), { also: ['policy-missing'] }),
  'page-widening': head(meta('1,1,0,0'), meta(), { ...openSite, also: ['policy-value'] }),
  'usage-link-missing': head(meta(), `${USAGE}\n${meta()}`, { alone: true }),
  'usage-link-version': head(`${USAGE.replace('0.9', '1.0')}\n${meta()}`, `${USAGE}\n${meta()}`, { alone: true }),
  'link-outside-head': head(`${meta()}\n<img src="/pixel.gif">\n${link()}`, `${meta()}\n${link()}`, {
    files: { exchange: exchange() },
  }),
  'exchange-link-form': head(`${meta()}\n<link rel="alternate" href="/story.ax.md">`, `${meta()}\n${link()}`, {
    files: { exchange: exchange() },
  }),

  'zone-name': body('<div data-ames="Hero Banner"></div>', '<div data-ames="hero-banner"></div>'),
  'zone-policy-value': body('<div data-ames-policy="1 1 0 0"></div>', '<div data-ames-policy="1/1/0/0"></div>'),
  'zone-needs-page-tuple': head(custom(), meta(), {
    given: 'The body has a `data-ames-policy`.',
    html: '<div data-ames-policy="0/0/0/0"></div>',
  }),
  'zone-widening': body(
    '<div data-ames-policy="0,0,0,0">A letter</div>',
    '<div data-ames-policy="0/0/0/0">A letter</div>',
    { also: ['zone-policy-value'] },
  ),
  'attribute-not-on-container': body(
    '<p data-ames-policy="0/0/0/0">A letter</p>',
    '<div data-ames-policy="0/0/0/0"><p>A letter</p></div>',
  ),
  'nothing-inherits': body(
    '<section data-ames-policy="0/0/0/0">\n  <div>A letter</div>\n</section>',
    '<section data-ames-policy="0/0/0/0">\n  <div data-ames-policy="0/0/0/0">A letter</div>\n</section>',
  ),
  'trailing-text': described(
    [
      'A paragraph follows `<figure data-ames-policy="1/1/1/1">` inside an article, and the page links to a `.ax.md`.',
      afterFigure('<p>Owls hunt at dusk.</p>', 'Owls hunt at dusk.\n'),
    ],
    [
      'The paragraph is wrapped in a `<div>`.',
      afterFigure('<div><p>Owls hunt at dusk.</p></div>', `${marker('div')}\nOwls hunt at dusk.\n`),
    ],
  ),

  'scripts-change-policy': described(
    ['A script rewrites the tag to `0/0/0/0`.', { tab: page({ head: [USAGE, meta('0/0/0/0')] }) }],
    ['The page in your browser has the tag that agents get.', { tab: page() }],
  ),
  'dynamic-dom-missing': described(
    ['A script adds a `<div>` to the main content.', { ...translated, tab: grown }],
    ['It does, and the manifest has `dynamic_dom: true`.', { ...translated, exchange: dynamic, tab: grown }],
  ),
  'dynamic-dom-unneeded': described(
    [
      'The manifest has `dynamic_dom: true`, and nothing changed.',
      { ...translated, exchange: dynamic, tab: linkedPage() },
    ],
    [
      'The manifest leaves that field out.',
      { ...translated, exchange: exchange({ body: MARKDOWN }), tab: linkedPage() },
    ],
  ),
  'scripts-change-containers': described(
    ['A script adds a banner outside the main content.', { tab: page({ body: `${ARTICLE}<div>A banner</div>` }) }],
    ['The page in your browser has the containers that agents get.', { tab: page() }],
  ),
};
