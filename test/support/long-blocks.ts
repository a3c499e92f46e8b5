const times = (count, write) => Array.from({ length: count }, (_, number) => write(`Owl ${number}`, number)).join('');
const links = (count) => times(count, (text, number) => `<a href="/p${number}">${text}</a> `);

/** HTML that becomes one long block of Markdown, each a function of its number of parts. */
export const LONG_BLOCKS = {
  table: (count) => `<table><tr><th>A<th>B<th>C${times(count, (text) => `<tr><td>${text}<td>seen<td>7`)}</table>`,
  'numbered list': (count) => `<ol>${times(count, (text) => `<li>${text} was seen at dusk`)}</ol>`,
  'list of comments': (count) => `<ol>${times(count, (text) => `<li><div>${text}</div>`)}</ol>`,
  'nested list in a quote': (count) =>
    `<blockquote><ul><li>Top<ol>${times(count, (text) => `<li><b>${text}</b> was seen`)}</ol></ul></blockquote>`,
  'paragraph of links': (count) => `<p>${links(count)}</p>`,
  'paragraph of lines': (count) => `<p>${times(count, (text) => `${text} [was] *seen*<br>`)}</p>`,
  'table cell of links': (count) => `<table><tr><th>A<tr><td>${links(count)}</table>`,
  'code block': (count) => `<pre>${times(count, (text) => `print("${text} was seen at dusk")\n`)}</pre>`,
};
