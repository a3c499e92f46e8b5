export default [
  [
    'with a renderer',
    '<p>So \\(a_1\\) costs $5 or $6: $$x^2$$ <code>\\(b\\)</code></p><script src="/mathjax/tex.js"></script>',
    'So $`a_1`$ costs $5 or $6:\n\n```math\nx^2\n```\n\n`\\(b\\)`',
  ],
  [
    'single dollars, where it is set up for them',
    "<script>MathJax = {tex: {inlineMath: [['$', '$']]}}</script><p>So $a * b$.</p>",
    'So $`a * b`$.',
  ],
  ['with no renderer', '<p>From $$ to $$.</p>', 'From $$ to $$.'],
];
