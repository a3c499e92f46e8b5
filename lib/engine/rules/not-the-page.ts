import type { FileStatus } from '../gather/file';
import type { NotThePage } from '../gather/served-page';
import { code, describeSize } from '../words/phrases';

type Explanation = [what: string, fix: string];

export function explainNotThePage(
  { cause, detail = '' }: NotThePage,
  { status, size, headers }: FileStatus,
): Explanation {
  const answers = `The address answers ${status} with ${describeSize(size)} of`;
  const part = detail === 'tag' || detail === 'comment' ? `a ${detail}` : code(`<${detail}>`);
  const explanations: Record<NotThePage['cause'], Explanation> = {
    'other-type': [
      `${answers} ${code(headers['content-type'] ?? 'no stated type')}, not with an HTML page`,
      'Inspect the HTML page that presents this file.',
    ],
    'no-tag': [
      size ? `${answers} text that has no HTML tag` : `The address answers ${status} with an empty file`,
      'Serve the page to anonymous visitors too. Look for a rate limit, a bot check or an error on the server.',
    ],
    json: [
      `${answers} JSON, not with an HTML page`,
      'Serve the page to anonymous visitors too. If this address is meant to give data, serve it as `application/json`.',
    ],
    xml: [`${answers} XML, not with an HTML page`, 'Serve the page to anonymous visitors too.'],
    swallowed: [
      'The page has a self-closed `<script/>`, which in HTML swallows the policy tag after it',
      'Close the script with `</script>`, or serve the page as `application/xhtml+xml`.',
    ],
    binary: [
      `${answers} compressed or binary data, not with an HTML page`,
      'Compress the page only once, and name the compression in `Content-Encoding`. Give any other file its own `Content-Type`.',
    ],
    nul: [
      'The page holds NUL characters, as a damaged file or unlabelled UTF-16 does',
      'Save the page as UTF-8, without NUL characters.',
    ],
    'not-well-formed': [
      `The page is served as XHTML but cannot be read as XML: ${code(detail)}`,
      'Correct the markup there, or serve the page as `text/html`.',
    ],
    'cut-off': [
      `The page is cut off: it stops inside ${part} after ${describeSize(size)}`,
      'Look at the end of the served HTML for a server error or an unclosed quote, and serve the whole page.',
    ],
    refresh: [
      `The page only sends its visitors on to ${code(detail)}`,
      'Inspect that address. If the page has moved there, answer with a 301 redirect, which agents follow.',
    ],
  };
  return explanations[cause];
}
