import { sitemapEntry } from '../ames/snippets';
import type { Discovery } from '../gather/listing';
import { say } from '../words/message';
import type { Rule } from './rule';

export const discoveryRules: Rule<Discovery>[] = [
  {
    id: 'sitemap-unlisted',
    title: 'The .ax.md is not in the sitemap',
    severity: 'note',
    section: '6.2',
    file: 'sitemap',
    *check({ sitemap: { state }, url }) {
      if (state !== 'unlisted' && state !== 'no-file') return;
      yield {
        message:
          state === 'unlisted'
            ? say`No sitemap lists the .ax.md.`
            : say`The site has no sitemap to list the .ax.md in.`,
        fix: say`List it beside its page, with the date that it last changed, so that agents can find it.`,
        replacement: sitemapEntry(url, 'YYYY-MM-DD'),
        replacementFrom: ['page'],
      };
    },
  },
  {
    id: 'sitemap-lastmod',
    title: 'The sitemap does not say when the .ax.md last changed',
    severity: 'note',
    section: '6.2',
    file: 'sitemap',
    *check({ sitemap }) {
      if (sitemap.state !== 'listed' || sitemap.lastmod) return;
      yield {
        message: say`The sitemap lists the .ax.md without a date ({<lastmod>}) of its own.`,
        fix: say`Add one, so that agents can tell when to fetch it again.`,
      };
    },
  },
  {
    id: 'llms-unlisted',
    title: 'The .ax.md is not in llms.txt',
    severity: 'note',
    section: '6.2',
    file: 'llms',
    *check({ llms: { state } }) {
      if (state !== 'unlisted' && state !== 'no-file') return;
      yield {
        message:
          state === 'unlisted'
            ? say`{llms.txt} does not link to the .ax.md.`
            : say`The site has no {llms.txt} to list the .ax.md in.`,
        fix: say`This is optional. To list it, add a Markdown link to it in {/llms.txt}.`,
      };
    },
  },
  {
    id: 'discovery-partial',
    title: 'Cannot tell whether the .ax.md is listed',
    severity: 'note',
    section: '6.2',
    file: 'sitemap',
    *check(discovery) {
      for (const file of ['sitemap', 'llms'] as const) {
        const { state, reason } = discovery[file];
        if (state === 'cannot-tell')
          yield {
            message: say`Cannot tell whether the .ax.md is listed. ${reason ?? ''}`,
            fix: say`Look in that file yourself, or try again.`,
            file,
          };
      }
    },
  },
];
