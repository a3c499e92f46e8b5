export default [
  [
    'a gutter',
    '<figure class="highlight py"><table><tr><td class="gutter"><pre>1<br>2<br>3</pre><td><pre>a = 1<br><br>  b</pre></table></figure>',
    '```py\na = 1\n\n  b\n```',
  ],
  [
    'a gutter that only counts',
    '<table><tr><td><pre>7\n8\n9</pre><td><pre>a = 1\n\n  b</pre></table>',
    '```\na = 1\n\n  b\n```',
  ],
  [
    'a row for each line',
    '<table><tr class="lineno"><td class="gutter"><pre>1</pre></td> <td><pre>a\n</pre></td></tr><tr class="lineno"><td class="gutter"><pre>2</pre></td> <td><pre>\n</pre></td></tr><tr class="lineno"><td class="gutter"><pre>3</pre></td> <td><pre>2\n</pre></td></tr></table>',
    '```\na\n\n2\n```',
  ],
  [
    'numbers that are data',
    '<table><tr><td><pre>4\n9</pre><td><pre>a\nb</pre></table>',
    '```\n4\n9\n```\n\n```\na\nb\n```',
  ],
];
