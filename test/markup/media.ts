export default [
  [
    'the largest copy',
    '<img alt="A" src="/s.png" srcset="/m.png 800w, /l.png 1600w, /s.png 20w">',
    '![A](https://news.example/l.png)',
  ],
  ['an inline image', '<p>Safe: <img src="data:image/gif;base64,AAAA" alt="no"></p>', 'Safe: no'],
  [
    'a video',
    '<video title="Dive"><source src="/d.mp4">No video.</video>',
    '[Video: Dive](https://news.example/d.mp4)',
  ],
  ['audio', '<audio src="/d.mp3"></audio>', '[Audio](https://news.example/d.mp3)'],
  ['a frame', '<iframe id="map" src="/map"></iframe>', '', 'frame is left out.*iframe#map'],
  ['a labelled drawing', '<svg><title>Growth</title></svg>', '', 'drawing is left out'],
  ['an icon', '<svg aria-hidden="true"><title>Tick</title></svg>', ''],
  ['a custom player', '<lite-youtube videoid="a"></lite-youtube>', '', 'player is left out'],
];
