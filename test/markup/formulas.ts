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
  [
    'symbols that the library misspells',
    '<math><mi>a</mi><mo>∓</mo><mi>b</mi><mo>≢</mo><mover><mi>c</mi><mo>ˇ</mo></mover></math>',
    '$`a ∓ b ≢ \\check{c}`$',
  ],
  [
    'a base of several parts gains no brackets',
    '<math><msup><mrow><mi>a</mi><mi>b</mi></mrow><mn>2</mn></msup></math>',
    '$`{a b}^{2}`$',
  ],
  [
    'a gap between numbers',
    '<math><mn>1</mn><mphantom><mn>0</mn></mphantom><mn>2</mn><mspace width="1em"/><mn>3</mn></math>',
    '$`1 \\phantom{0} 2 \\, 3`$',
  ],
  [
    'words',
    '<math><mi>sin</mi><mi>kg</mi><mtext>5% größer</mtext></math>',
    '$`\\sin \\mathrm{kg} \\text{5\\% größer}`$',
  ],
  [
    'a number in MathML comes last',
    '<math><mtable><mlabeledtr><mtd><mtext>(4)</mtext></mtd><mtd><mi>x</mi></mtd></mlabeledtr></mtable></math>',
    '$`\\begin{matrix}x & \\text{(4)}\\end{matrix}`$',
  ],
  [
    'what is not shown',
    '<math alttext="x = half"><semantics><mi>x</mi><annotation encoding="StarMath">x 2</annotation></semantics></math>',
    '$`x`$',
  ],
  [
    'MathJax 2 from another notation',
    '<span class="mjx-chtml MathJax_CHTML" id="m-Frame"><span aria-hidden="true">√4</span><math><msqrt><mn>4</mn></msqrt></math></span><script type="math/asciimath" id="m">sqrt(4)</script>',
    '$`\\sqrt{4}`$',
  ],
  [
    'another notation, not yet rendered',
    '<script type="math/asciimath">sqrt(4)</script>',
    '\\[formula\\]',
    'formula is left out',
  ],
  ['TeX with no delimiters', '<span class="math inline">x^2</span> <span class="math inline">5%</span>', '$`x^2`$ 5%'],
  [
    'two in one element',
    '<span class="math">\\(a\\) or \\(b\\)</span><script src="/mathjax.js"></script>',
    '$`a`$ or $`b`$',
  ],
];
