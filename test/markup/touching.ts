export default [
  ['two labels', '<p><span>Next page</span><span>Gear</span></p>', 'Next page Gear'],
  [
    'page numbers',
    '<p><span>1</span><a href="/2">2</a><a href="/3">3</a></p>',
    '1 [2](https://news.example/2) [3](https://news.example/3)',
  ],
  ['one word and one number', '<p><span>Owl</span><span>Cam</span> <span>1</span><span>200</span></p>', 'OwlCam 1200'],
];
