import { SITE_KEYS, type SiteContent, siteKeyOf } from '../resolve/site-declaration';
import { code, from, listOfParts, say } from '../words/message';
import type { Rule } from './rule';
import { meantKey, misspellings } from './site-corrections';

export const siteLineRules: Rule<SiteContent>[] = [
  {
    id: 'site-field-repeated',
    title: 'The site file repeats a field',
    severity: 'warning',
    section: '5.1',
    file: 'site',
    *check({ repeats }) {
      for (const field of repeats) {
        yield {
          message: say`${code(siteKeyOf(field) ?? '')} is repeated. If only one copy is ever changed, agents will ignore the file.`,
          fix: say`Keep one line.`,
          at: field.line,
        };
      }
    },
  },
  {
    id: 'site-key-case',
    title: 'A field’s name in the site file is in the wrong letter case',
    severity: 'warning',
    section: '5.1',
    file: 'site',
    *check({ fields, file }) {
      const recased = [...fields].filter(([key, field]) => field.key !== key);
      const [start, end] = [recased[0]?.[1].keySpan.start, recased.at(-1)?.[1].keySpan.end];
      if (start === undefined || end === undefined) return;
      const names = listOfParts(recased.map(([, field]) => from.site.name(field.key)));
      const corrected = recased.reduce(
        (text, [key, { keySpan }]) => text.slice(0, keySpan.start) + key + text.slice(keySpan.end),
        file.text,
      );
      yield {
        message: say`Some agents may not recognise ${names} in this letter case.`,
        fix: say`Write each name with the capitals that AMES gives it.`,
        replacement: corrected.slice(start, end),
        replacementFrom: ['site'],
        at: { start, end },
      };
    },
  },
  {
    id: 'site-field-unknown',
    title: 'The site file has an unknown field',
    severity: 'error',
    section: '5.1',
    file: 'site',
    *check(site) {
      const reported = new Set(misspellings(site).values());
      for (const field of site.file.fields) {
        if (siteKeyOf(field) || reported.has(field)) continue;
        const meant = meantKey(field, SITE_KEYS);
        yield {
          message: say`${from.site.name(field.key)} is not a field of the site file.`,
          fix: meant
            ? say`Did you mean ${code(meant)}?`
            : say`Remove the line, or start it with {#} to make it a comment.`,
          at: field.keySpan,
        };
      }
    },
  },
  {
    id: 'site-line-syntax',
    title: 'A line of the site file is not a field',
    severity: 'error',
    section: '5.1',
    file: 'site',
    *check(site) {
      const reported = new Set([...misspellings(site).values()].map(({ line }) => line.start));
      for (const { text, ...at } of site.file.strayLines) {
        if (reported.has(at.start)) continue;
        yield {
          message: say`${from.site.quote(text)} is neither a {Name: value} field nor a comment.`,
          fix: say`Put a colon after the field’s name, or start the line with {#}. A comment that wraps needs {#} on each line.`,
          at,
        };
      }
    },
  },
];
