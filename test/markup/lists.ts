export default [
  [
    'tasks',
    '<ul><li><input type="checkbox" disabled checked> <b>A</b><li><p><input type="checkbox" disabled> B</ul>',
    '- [x] **A**\n- [ ] B',
  ],
  ['a box in a table', '<table><tr><th>A<tr><td><input type="checkbox" disabled></table>', '| A |\n| --- |\n| ☐ |'],
  ['a menu’s switch', '<ul><li><input type="checkbox">Menu</ul>', '- Menu'],
  ['letters', '<ol type="a" start="26"><li>A<li><p>B</ol>', '- z. A\n- aa. B'],
  [
    'Roman numerals',
    '<ol style="list-style-type: upper-roman" reversed start="9"><li>A<li value="4">B</ol>',
    '- IX. A\n- IV. B',
  ],
  ['a stray definition takes no number', '<ol><dd>a</dd><li>b</li></ol>', '- a\n\n1. b'],
];
