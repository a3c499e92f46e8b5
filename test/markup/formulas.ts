export default [
  [
    'KaTeX',
    '<p>Add <span class="katex"><math><semantics><mfrac><mn>1</mn><mn>2</mn></mfrac><annotation encoding="application/x-tex">\\tfrac12</annotation></semantics></math><span aria-hidden="true">21</span></span>.</p>',
    'Add $`\\tfrac12`$.',
  ],
  [
    'MathML on a line of its own',
    '<math display="block"><mfrac><mn>1</mn><mn>2</mn></mfrac></math>',
    '```math\n\\frac{1}{2}\n```',
  ],
  [
    'MathJax',
    '<mjx-container><svg></svg><mjx-assistive-mml><math><mfrac><mn>1</mn><mn>2</mn></mfrac></math></mjx-assistive-mml></mjx-container>',
    '$`\\frac{1}{2}`$',
  ],
  ['MathJax 2', '<p><span class="MathJax_Preview">x2</span><script type="math/tex">x^2</script></p>', '$`x^2`$'],
  [
    'MediaWiki',
    '<span class="mwe-math-element"><span style="display:none"><math alttext="x^2"><mi>x</mi></math></span><img src="/x.svg" alt="x^2"></span>',
    '$`x^2`$',
  ],
  ['TeX that a script will render', '<div class="arithmatex">\\[x = 1\\]</div>', '```math\nx = 1\n```'],
  [
    'a numbered equation',
    '<div class="math"><span>(1)<a href="#e">¶</a></span>\\[x\\]</div>',
    '```math\nx \\tag{1}\n```',
  ],
  [
    'bars in a table',
    '<table><tr><th>A<tr><td><span class="math">\\(|x|\\)</span></table>',
    '| A |\n| --- |\n| $`\\vert x\\vert`$ |',
  ],
  ['an invisible times sign', '<math><mn>2</mn><mo>&#8290;</mo><mn>3</mn></math>', '$`2 \\cdot 3`$'],
  [
    'only a picture of one',
    '<span class="katex"><span aria-hidden="true">21</span></span>',
    '\\[formula\\]',
    'formula is left out',
  ],
  ['MathML that is broken', '<math><mfrac><mn>1</mn></mfrac></math>', '\\[formula\\]', 'formula is left out'],
];
