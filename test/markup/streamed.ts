export default [
  [
    'a boundary',
    '<!--$?--><template id="B:0"></template>Loading<p>…</p><!--/$--><div hidden id="S:0"><p>Nine.</p></div>',
    'Nine.',
  ],
  ['one that never arrived', '<!--$?--><template id="B:0"></template><p>Wait.</p><!--/$-->', 'Wait.'],
  [
    'into a zone that permits less',
    '<aside data-ames-policy="0/0/0/0"><!--$?--><template id="B:0"></template><!--/$--></aside><div hidden id="S:0">Private.</div>',
    '',
    'streamed into this zone',
  ],
];
