/** Each requirement of AMES 0.9 that a tool can check: its section, what it asks, and the rules that check it. */
export const REQUIREMENTS = [
  [
    '2',
    'The `.ax.md` starts with a manifest, written in YAML',
    'manifest-missing manifest-syntax exchange-charset manifest-too-large',
  ],
  ['3', 'The manifest’s fields come in order, and none is added', 'manifest-block-order manifest-field-unknown'],
  [
    '3.1–3.6',
    'Required fields are present, with the right types and within their limits',
    'manifest-field-missing manifest-field-value',
  ],
  [
    '3.1',
    'The manifest’s title, language and address are the page’s',
    'title-differs locale-differs canonical-differs',
  ],
  [
    '3.2',
    'Permissions cover all four uses, or are the publisher’s own terms (`custom`)',
    'manifest-field-missing manifest-field-value',
  ],
  ['3.3', 'The main content (`content.zone`) is on the page', 'content-zone-unknown page-needs-container'],
  [
    '3.3',
    'The translation neither adds to the content nor drops any',
    'text-changed marks-changed text-added text-missing text-reordered figure-changed',
  ],
  ['3.3', 'Code, links and images are the page’s own', 'code-changed address-changed address-missing'],
  ['3.3', '`dynamic_dom` says whether scripts change the main content', 'dynamic-dom-missing dynamic-dom-unneeded'],
  ['3.6', 'Media ids are unique, and fields suit the type', 'media-id-repeated media-field-for-type'],
  ['3.6', 'Media that the manifest lists is used by its id alone', 'media-undeclared media-by-url media-unused'],
  ['4', 'Zone markers are written correctly, and do not show as text', 'marker-syntax marker-glued body-too-tangled'],
  [
    '4',
    'Each container in the page that agents get has one marker, in order and by name',
    'marker-missing marker-surplus marker-renamed scripts-change-containers',
  ],
  ['4', 'Zone names are lower-case letters, digits and hyphens', 'zone-name marker-syntax'],
  [
    '4',
    'A zone’s own policy is on a container, and in both the HTML and the `.ax.md`',
    'attribute-not-on-container zone-tuples-disagree text-under-wider-marker text-in-manifest',
  ],
  ['4', 'A zone’s own policy does not pass to the containers inside it', 'nothing-inherits trailing-text'],
  ['4', 'Headings, lists and code blocks keep their shape', 'structure-flattened'],
  ['4', 'Links and images have full addresses', 'url-relative'],
  [
    '4',
    'A table with a header is written as a Markdown table, and no header is invented',
    'table-not-piped table-header-invented',
  ],
  ['5.1', 'A site should have a site file', 'site-absent site-soft-404 site-unreadable'],
  ['5.1, 6.1', 'The site file is served as plain text, and the `.ax.md` as Markdown', 'site-type exchange-type'],
  [
    '5.1',
    'The site file holds only `Name: value` lines and comments',
    'site-line-syntax site-key-case site-field-repeated site-field-conflict',
  ],
  [
    '5.1',
    'The site file has the required fields, and no others',
    'site-field-missing site-field-value site-field-unknown site-legend-with-custom site-spec',
  ],
  ['5.1', 'The site file counts only for the host that serves it', 'site-domain-mismatch site-redirected'],
  [
    '5.2',
    'Agents ignore an invalid policy, and use the page’s or the site’s default instead',
    'page-widening manifest-widening zone-widening zone-policy-value marker-tuple',
  ],
  ['5.2', 'A zone’s own policy needs a policy of four digits on the page', 'zone-needs-page-tuple marker-tuple'],
  [
    '6.1',
    'The policy is in the head of the page that agents get',
    'policy-outside-head link-outside-head scripts-change-policy page-unreadable page-substituted',
  ],
  ['6.1', 'The page links to the version of AMES that it follows', 'usage-link-missing usage-link-version'],
  [
    '6.1',
    'There is one policy tag, with four digits or the publisher’s own terms (`custom`)',
    'policy-missing policy-misnamed policy-value policy-legend policy-surplus policy-notice policy-conflict policy-repeated',
  ],
  ['6.1', 'The page links to its `.ax.md`', 'exchange-link-form exchange-absent exchange-unreadable'],
  ['6.1', 'The head and the manifest agree', 'permissions-disagree terms-on-one-side'],
  [
    '6.2',
    'The `.ax.md` is in the sitemap with a date (`lastmod`), and may be in `llms.txt`',
    'sitemap-unlisted sitemap-lastmod llms-unlisted discovery-partial',
  ],
  ['7', 'Blocks that are kept for a later version are not used', 'manifest-reserved-block'],
  [
    '1',
    'AMES applies alongside robots.txt and other signals',
    'signal-contradicts permitted-but-blocked exchange-barred',
  ],
];

export const UNCHECKABLE = [
  ['3.1, 5.1', 'The named publisher is the one responsible, and the dates are true.'],
  ['3.2.1', 'The publisher has the right to permit these uses, and agents follow the policy.'],
  ['3.2.2', 'The publisher’s own terms say anything in particular. AMES does not fetch them, and neither do we.'],
  ['3.3', 'The zone given as the main content really is the main content.'],
  ['3.4, 3.5', 'The audience, topics and visual style (`visual_register`) describe the page.'],
  [
    '3.6',
    'Listed media is essential, its alt text and type are accurate, and anyone can open its address. Media is never fetched.',
  ],
  [
    '4',
    'The page has an end and is the same on each visit, and a table without a header is translated as faithfully as it can be.',
  ],
  ['6.1', 'A `.ax.md` exists that the page does not link to at all.'],
];
