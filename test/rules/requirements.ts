/** Each requirement of AMES 0.9 that a tool can check: its section, what it asks, and the rules that check it. */
export const REQUIREMENTS = [
  ['2', 'The file starts with a YAML manifest', 'manifest-missing manifest-syntax exchange-charset manifest-too-large'],
  ['3', 'Blocks come in order, and no field is added', 'manifest-block-order manifest-field-unknown'],
  [
    '3.1–3.6',
    'Required fields are present, with the right types and within their limits',
    'manifest-field-missing manifest-field-value',
  ],
  ['3.1', 'Title, locale and canonical URL are the page’s', 'title-differs locale-differs canonical-differs'],
  [
    '3.2',
    'Permissions are all four positions, or `custom` with at most a URL',
    'manifest-field-missing manifest-field-value',
  ],
  ['3.3', 'The content zone is on the page', 'content-zone-unknown page-needs-container'],
  ['3.3', 'The translation neither adds to the content nor drops any', 'text-added text-missing'],
  ['3.3', '`dynamic_dom` says whether scripts change the content zone', 'dynamic-dom-missing dynamic-dom-unneeded'],
  ['3.6', 'Media ids are unique, and fields suit the type', 'media-id-repeated media-field-for-type'],
  ['3.6', 'Declared media is referred to by its id alone', 'media-undeclared media-by-url media-unused'],
  ['4', 'Markers have the set form and are invisible', 'marker-syntax marker-glued body-too-tangled'],
  [
    '4',
    'Each served container has one marker, in order and by name',
    'marker-missing marker-surplus marker-renamed scripts-change-containers',
  ],
  ['4', 'Zone names are lower-case letters, digits and hyphens', 'zone-name marker-syntax'],
  [
    '4',
    'An override is on a container, and in both files',
    'attribute-not-on-container zone-tuples-disagree text-under-wider-marker',
  ],
  ['4', 'Zones are flat and nothing inherits', 'nothing-inherits trailing-text'],
  ['4', 'URLs are absolute', 'url-relative'],
  ['4', 'A table with a header is a pipe table, and no header is invented', 'table-not-piped table-header-invented'],
  ['5.1', 'A site should have a site file', 'site-absent site-soft-404 site-unreadable'],
  [
    '5.1',
    'It is `Key: Value` lines and comments',
    'site-line-syntax site-key-case site-field-repeated site-field-conflict',
  ],
  [
    '5.1',
    'It has the required fields, and no others',
    'site-field-missing site-field-value site-field-unknown site-legend-with-custom site-spec',
  ],
  ['5.1', 'It governs only the host that serves it', 'site-domain-mismatch site-redirected'],
  [
    '5.2',
    'A malformed declaration falls back to the next layer',
    'page-widening manifest-widening zone-widening zone-policy-value marker-tuple',
  ],
  ['5.2', 'An override needs a page-level tuple', 'zone-needs-page-tuple marker-tuple'],
  [
    '6.1',
    'The declaration is in the served head',
    'policy-outside-head link-outside-head scripts-change-policy page-unreadable page-substituted',
  ],
  ['6.1', 'The usage link names the AMES version', 'usage-link-missing usage-link-version'],
  [
    '6.1',
    'There is one policy tag, in one of its two states',
    'policy-missing policy-misnamed policy-value policy-legend policy-surplus policy-notice policy-conflict policy-repeated',
  ],
  ['6.1', 'The page links its translation', 'exchange-link-form exchange-absent exchange-unreadable'],
  ['6.1', 'The head and the manifest agree', 'permissions-disagree terms-on-one-side'],
  [
    '6.2',
    'The `.ax.md` is in the sitemap with `lastmod`, and may be in `llms.txt`',
    'sitemap-unlisted sitemap-lastmod llms-unlisted discovery-partial',
  ],
  ['7', 'Reserved extensions are not used', 'manifest-reserved-block'],
  ['1', 'AMES coexists with robots.txt and other signals', 'signal-contradicts permitted-but-blocked'],
];

export const UNCHECKABLE = [
  ['3.1, 5.1', 'The named publisher is the one responsible, and the dates are true.'],
  ['3.2.1', 'The publisher holds the rights that it grants, and agents honour them.'],
  ['3.2.2', 'Custom terms say anything in particular. AMES does not retrieve them, and neither do we.'],
  ['3.3', 'The content zone is the page’s real substance.'],
  ['3.4, 3.5', 'The audience, topics and visual register describe the page.'],
  [
    '3.6',
    'Declared media is essential, its alt text and type are accurate, and its URL resolves for the public. Media is never fetched.',
  ],
  ['4', 'The page is bounded and deterministic, and a table without a header is rendered in the closest faithful way.'],
  ['6.1', 'A translation exists that the page does not link at all.'],
];
