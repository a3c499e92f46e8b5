export default [
  ['a label', '<p><i class="icon-note" title="Note"></i>Hot.</p>', 'Note Hot.'],
  [
    'a tick and a cross',
    '<table><tr><th>A<th>B<tr><td><i class="fa fa-check"></i><td><svg class="lucide lucide-x" aria-hidden="true"><path/></svg></table>',
    '| A | B |\n| --- | --- |\n| ✓ | ✗ |',
  ],
  [
    'tasks',
    '<ul><li><i class="fa fa-check-square-o"></i> A<li><i class="fa fa-square-o"></i> B</ul>',
    '- [x] A\n- [ ] B',
  ],
  ['a control’s icon', '<ul><li>A<button><i class="fa fa-times" title="Close"></i></button></ul>', '- A'],
];
