import { VERSION_FIELD } from '../ames/snippets';
import { LIMITS } from '../parse/limits';
import type { Deployment, Exchange } from '../resolve/deployment';
import { code, describeSize } from '../words/phrases';
import type { Problem, Rule } from './rule';

const QUOTE_IT = 'Put the value in double quotes.';

const YAML_FAULTS: Record<string, [cause: string, fix: string]> = {
  BLOCK_AS_IMPLICIT_KEY: [
    'a value holds a colon and a space, or this line is indented too far',
    `${QUOTE_IT} Check the indentation too.`,
  ],
  MULTILINE_IMPLICIT_KEY: ['a line has no `key: value` form', 'Put a colon and a space after the field’s name.'],
  MISSING_CHAR: [
    'a quote, bracket or colon is missing',
    'Close the quote or bracket, and put a colon and a space after each field’s name.',
  ],
  DUPLICATE_KEY: ['a field appears twice', 'Keep one of them.'],
  TAB_AS_INDENT: ['a line is indented with a tab', 'Indent with spaces.'],
  BAD_INDENT: ['the indentation is uneven, or a bracket is not closed', 'Indent the fields of one block equally.'],
  BAD_DQ_ESCAPE: ['a backslash in double quotes starts an unknown escape', 'Double the backslash.'],
  BAD_SCALAR_START: ['a value starts with a character that YAML reserves', QUOTE_IT],
  UNEXPECTED_TOKEN: ['something unexpected follows a value', 'Write a quotation mark inside a quoted value as `\\"`.'],
  TOO_COMPLEX: [
    'it is nested too deeply, has thousands of entries, or its aliases (`*name`) cannot be expanded',
    'Write the values out in full, and quote any that start with `*`.',
  ],
};

const FRONT_MATTER_FAULTS: Record<'missing' | 'unclosed' | 'not-first', Problem> = {
  missing: {
    message: 'The `.ax.md` has no manifest: it does not start with a `---` line.',
    fix: `Start the file with \`---\`, then \`${VERSION_FIELD}\` and the other fields, then \`---\`.`,
  },
  unclosed: { message: 'The manifest is never closed.', fix: 'End it with a line that holds only `---`.' },
  'not-first': {
    message: 'Blank lines or spaces come before the manifest, so most readers will not see it.',
    fix: 'Make `---` the very first line.',
  },
};

function explainCharset(actual: string, readAs: string): Problem {
  const serveAs = (charset: string): string => code(`Content-Type: text/markdown; charset=${charset}`);
  if (actual === 'double-encoded') {
    return {
      message: 'The `.ax.md` was converted to UTF-8 twice, so agents get garbled characters, such as `Ã©` for `é`.',
      fix: `Remove the step that converts it a second time, and serve it with ${serveAs('utf-8')}.`,
    };
  }
  return {
    message: `The \`.ax.md\` is written in ${code(actual)} but read as ${code(readAs)}, so agents get garbled characters.`,
    fix:
      actual === 'utf-8'
        ? `Serve it with ${serveAs(actual)}.`
        : `Serve it with ${serveAs(actual)}, or save it as UTF-8 and serve it with \`charset=utf-8\`.`,
  };
}

/** The other rules judge the text as it was meant, so this is all that a wrong charset earns. */
export const charsetRules: Rule<Deployment>[] = [
  {
    id: 'exchange-charset',
    title: 'The .ax.md is in another charset than it is read in',
    severity: 'error',
    section: '2',
    file: 'exchange',
    *check({ linked, exchange }) {
      const fault = linked?.file.charsetFault;
      if (exchange && fault) yield explainCharset(fault.actual, fault.readAs);
    },
  },
];

export const frontMatterRules: Rule<Exchange>[] = [
  {
    id: 'manifest-missing',
    title: 'The .ax.md does not start with a manifest',
    severity: 'error',
    section: '2',
    file: 'exchange',
    *check({ frontMatter, manifest }) {
      const { fault, yaml, opening: at } = frontMatter;
      if (fault && fault !== 'too-large') yield { ...FRONT_MATTER_FAULTS[fault], at };
      else if (yaml && !yaml.fault && !manifest) {
        yield {
          message: 'The manifest holds no fields.',
          fix: `Write \`key: value\` lines, starting with \`${VERSION_FIELD}\`.`,
          at,
        };
      }
    },
  },
  {
    id: 'manifest-too-large',
    title: 'The manifest is too large to check',
    severity: 'warning',
    section: '3',
    file: 'exchange',
    *check({ frontMatter }) {
      if (frontMatter.fault !== 'too-large') return;
      yield {
        message: `The manifest is over the size limit of ${describeSize(LIMITS.manifest)}, so what it declares is unknown.`,
        fix: 'List only the media that a reader needs, and shorten `ocr_text`.',
        at: frontMatter.opening,
      };
    },
  },
  {
    id: 'body-too-tangled',
    title: 'The body is too tangled to check',
    severity: 'warning',
    section: '4',
    file: 'exchange',
    *check({ body }) {
      if (body !== 'too-slow') return;
      yield {
        message: 'Reading the body passed the time limit, so its markers and text were not checked.',
        fix: 'Look for a huge paragraph with thousands of unclosed brackets, tags or backticks, or for very deep nesting.',
      };
    },
  },
  {
    id: 'manifest-syntax',
    title: 'The manifest is not valid YAML',
    severity: 'error',
    section: '2',
    file: 'exchange',
    *check({ frontMatter }) {
      const fault = frontMatter.yaml?.fault;
      if (!fault) return;
      const [cause, fix] = YAML_FAULTS[fault.code] ?? [
        'its YAML is broken here',
        `${QUOTE_IT} Check the indentation too.`,
      ];
      yield { message: `The manifest cannot be read: ${cause}.`, fix, at: fault.at };
    },
  },
];
