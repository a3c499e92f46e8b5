import { expect, test } from 'vitest';
import { obstacleAt } from '../../lib/extension/protocol/tab-state';

test.each([
  [undefined, 'no-access'],
  ['chrome://settings/', 'browser-page'],
  ['https://chromewebstore.google.com/detail/a', 'store'],
  ['https://addons.mozilla.org/en-US/firefox/', 'store'],
  ['https://news.example/Paper.PDF?page=2', 'pdf'],
  ['file:///home/reader/story.html', 'file'],
  ['https://news.example/story', 'failed'],
])('a tab at %s that takes no script is: %s', (url, obstacle) => expect(obstacleAt(url)).toBe(obstacle));
