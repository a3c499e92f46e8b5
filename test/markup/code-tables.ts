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
  [
    'MkDocs, with a title',
    '<div class="language-py highlight"><table class="highlighttable"><tr><th colspan="2" class="filename"><span class="filename">a.py</span></th></tr><tr><td class="linenos"><div class="linenodiv"><pre><span></span><span class="normal">1</span>\n<span class="normal">2</span></pre></div></td><td class="code"><div><pre><span></span><code>a\n  "b    c"\n</code></pre></div></td></tr></table></div>',
    'a.py\n\n```py\na\n  "b    c"\n```',
  ],
  [
    'a title over a row for each line',
    '<table><thead><tr><th>a.py<tbody><tr><td class="lineno">1<td>a<tr><td class="lineno">2<td>  b</table>',
    'a.py\n\n```\na\n  b\n```',
  ],
  [
    'a caption over a row for each line',
    '<table><caption>a.py</caption><tr><td class="lineno">1<td>a<tr><td class="lineno">2<td>  b</table>',
    'a.py\n\n```\na\n  b\n```',
  ],
  [
    'padded figures are data',
    '<table><tr><td style="padding-left:4px">5<td>skiffs<tr><td class="select-none">6<td>yawls</table>',
    '5 | skiffs\n\n6 | yawls',
  ],
  [
    'a gutter in a cell',
    '<table><tr><th>A<tr><td><table><tr><td class="gutter"><pre>1</pre><td><pre>a  b</pre></table></table>',
    '| A |\n| --- |\n| `a  b` |',
  ],
];
