export default [
  [
    'it ends before the next paragraph',
    '<div class="admonition warning"><p>Warning</p><div>Hot.</div></div><p>Cold.</p>',
    '> Warning\n>\n> Hot.\n\nCold.',
  ],
  [
    'one that folds',
    '<details class="alert"><summary>More</summary>Hot.</details><p>Cold.</p>',
    '> More\n>\n> Hot.\n\nCold.',
  ],
  [
    'one laid out as a table',
    '<div class="admonitionblock"><table><tr><td><div>Note</div><td>Hot.</table></div>',
    '> Note\n>\n> Hot.',
  ],
];
