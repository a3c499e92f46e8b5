export default [
  [
    'by their order',
    '<ul role="tablist"><li role="tab">A<li role="tab">B</ul><div><div role="tabpanel">One</div><div role="tabpanel" hidden>Two</div></div>',
    '**A**\n\nOne\n\n**B**\n\nTwo',
  ],
  [
    'by their ids',
    '<div role="tablist"><button role="tab" aria-controls="a">A</button><button role="tab" aria-controls="b">B</button></div><div id="b" style="display:none">Two</div><div id="a">One</div>',
    '**B**\n\nTwo\n\n**A**\n\nOne',
  ],
  [
    'of radio buttons',
    '<div><div class="tabs"><input type="radio"><label>A</label><input type="radio"><label>B</label></div><div><div>One</div><div>Two</div></div></div>',
    '**A**\n\nOne\n\n**B**\n\nTwo',
  ],
  [
    'a label stays in a zone that permits less',
    '<div role="tablist" data-ames-policy="0/0/0/0"><b role="tab">A</b></div><div role="tabpanel">One</div>',
    '**A**\n\nOne',
  ],
  [
    'a panel that a script fetches',
    '<div role="tablist"><b role="tab" aria-controls="a">A</b><b role="tab" aria-controls="b">B</b></div><div id="a">One</div><div id="b" hidden></div>',
    '**B**\n\n**A**\n\nOne',
    'panel is left out',
  ],
  [
    'one panel for all',
    '<div role="tablist"><b role="tab" aria-controls="p">A</b><b role="tab" aria-controls="p" aria-selected="true">B</b></div><div id="p">Two</div>',
    '**A**\n\n**B**\n\nTwo',
    'panel is left out',
  ],
];
