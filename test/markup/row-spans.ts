export default [
  [
    'a cell speaks for each of its rows',
    '<table><tr><th>A<th>B<th>C<tr><td rowspan="0">N<td>1<td rowspan="2">10<sup>3</sup><tr><td>2<tr><td>3<td>x</table>',
    '| A | B | C |\n| --- | --- | --- |\n| N | 1 | 10<sup>3</sup> |\n| N | 2 | 10<sup>3</sup> |\n| N | 3 | x |',
  ],
  ['with no header', '<table><tr><td rowspan="2">N<td>1<tr><td>2</table>', 'N | 1\n\nN | 2'],
];
