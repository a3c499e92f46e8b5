import type { FileStatus } from '../gather/file';
import type { NotThePage } from '../gather/served-page';
import { MAX_ELEMENTS } from '../parse/limits';
import { figure, from, type Message, say } from '../words/message';
import { describeCount, describeSize } from '../words/phrases';

type Explanation = [what: Message, fix: Message];

const SERVE_TO_ALL = say`Serve the page to visitors who are not signed in too.`;

export function explainNotThePage(
  { cause, detail = '' }: NotThePage,
  { status, size, headers }: FileStatus,
): Explanation {
  const answer = `The address answers ${status} with`;
  const answers = say`${answer} ${figure(describeSize(size))} of`;
  const type = headers['content-type'];
  const part = detail === 'tag' || detail === 'comment' ? `a ${detail}` : from.page.name(`<${detail}>`);
  const explanations: Record<NotThePage['cause'], Explanation> = {
    'other-type': [
      say`${answers} ${type ? from.page.value(type) : 'no stated type'}, not with an HTML page`,
      say`Inspect the HTML page that presents this file.`,
    ],
    'no-tag': [
      size ? say`${answers} text that has no HTML tag` : say`${answer} an empty file`,
      say`${SERVE_TO_ALL} Look for a rate limit, a bot check or an error on the server.`,
    ],
    json: [
      say`${answers} JSON, not with an HTML page`,
      say`${SERVE_TO_ALL} If this address is meant to give data, serve it as {application/json}.`,
    ],
    xml: [say`${answers} XML, not with an HTML page`, SERVE_TO_ALL],
    swallowed: [
      say`The page has a self-closed {<script/>}, which in HTML swallows the policy tag after it`,
      say`Close the script with {</script>}, or serve the page as {application/xhtml+xml}.`,
    ],
    binary: [
      say`${answers} compressed or binary data, not with an HTML page`,
      say`Compress the page only once, and name the compression in {Content-Encoding}. Give any other file its own {Content-Type}.`,
    ],
    nul: [
      say`The page holds NUL characters, as a damaged file or unlabelled UTF-16 does`,
      say`Save the page as UTF-8, without NUL characters.`,
    ],
    'not-well-formed': [
      say`The page is served as XHTML but cannot be read as XML (${from.page.value(detail)})`,
      say`Correct the markup there, or serve the page as {text/html}.`,
    ],
    'cut-off': [
      say`The page is cut off: it stops inside ${part} after ${figure(describeSize(size))}`,
      say`Look at the end of the page’s source for a server error or an unclosed quote, and serve the whole page.`,
    ],
    'too-many-elements': [
      say`The page has over ${describeCount(MAX_ELEMENTS)} elements, which is more than we read`,
      say`Split it into several pages.`,
    ],
    refresh: [
      say`The page only sends its visitors on to ${from.page.url(detail)}`,
      say`Inspect that address. If the page has moved there, answer with a 301 redirect, which agents follow.`,
    ],
  };
  return explanations[cause];
}
