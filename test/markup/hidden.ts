export default [
  ['until found', '<div hidden="until-found">Yes.</div>', 'Yes.'],
  ['closed details', '<details><summary>Why?</summary><p>Cold.</p></details>', 'Why?\n\nCold.'],
  ['a draft', '<p hidden>Draft</p>', '', 'Hidden text is left out.*p:nth-of-type\\(2\\)'],
  [
    'an invisible draft, however long',
    '<div style="visibility:hidden">A draft that is far longer than the rest of this page.</div>',
    '',
    'Hidden',
  ],
  ['a form’s value', '<textarea>Mine</textarea>', '', 'form control'],
  ['a field’s value', '<input readonly value="npm i owl">', '', 'form control'],
];
