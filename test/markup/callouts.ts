export default [
  [
    'it ends before the next paragraph',
    '<div class="admonition warning"><p>Warning</p><div>Hot.</div></div><p>Cold.</p>',
    '> Warning\n>\n> Hot.\n\nCold.',
  ],
];
