export default [
  ['quotations', '<p><q>No <q>way</q></q></p>', '“No ‘way’”'],
  ['ruby', '<ruby>京<rp>(</rp><rt>きょう</rt><rp>)</rp></ruby>', '京(きょう)'],
  ['exponents in code', '<code>10<sup>3</sup> 2<sup>n+1</sup></code>', '`10^3 2^(n+1)`'],
  ['a bar in code in a table', '<table><tr><th>A<tr><td><code>a | b</code></table>', '| A |\n| --- |\n| `a \\| b` |'],
];
