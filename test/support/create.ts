import { createFiles } from '../../lib/engine/create/files';
import { openPage } from '../../lib/engine/create/open';
import { pendingFile } from '../../lib/engine/gather/file';
import { PAGE, SITE_PATH } from './fixtures';

/** A file given as null could not be read. */
export function servedAs(texts, { url = PAGE, staging = null, contentType = 'text/html', signedIn = false } = {}) {
  const status = (address, kind) => ({
    ...pendingFile(address, kind),
    ...(texts[kind] === null && { state: 'unknown', status: 503, failure: 'status' }),
    ...(texts[kind] === undefined && { state: 'absent', status: 404 }),
    ...(typeof texts[kind] === 'string' && { state: 'found', status: 200 }),
  });
  return {
    url,
    staging,
    files: {
      page: { ...status(url, 'page'), headers: { 'content-type': contentType }, signedIn },
      site: status(new URL(SITE_PATH, url).href, 'site'),
      exchange: texts.exchange === undefined ? null : status(`${url}.ax.md`, 'exchange'),
    },
    sources: { page: texts.page, site: texts.site ?? '', exchange: texts.exchange ?? '' },
  };
}

/** The first config, once its user has permitted what a page with no AMES needs to be given a translation. */
export function startedOn(served) {
  const { config } = openPage(served);
  return config.startedFrom ? config : { ...config, policy: '1/1/0/0' };
}

export const create = (served, config = openPage(served).config, more = {}) =>
  createFiles({ served, config, today: '2026-03-18', ...more });

/** Follows Create's own instructions, as a person with no build step does. `edits` is the text of that download. */
export function edited(html, headTags, edits = '') {
  const starts = [0, ...[...html.matchAll(/\n/g)].map(({ index }) => index + 1)];
  const changes = edits.split('\n\n').flatMap((entry) => {
    const [before = '', after = ''] = [/^- (.*)$/m.exec(entry)?.[1], /^\+ (.*)$/m.exec(entry)?.[1]];
    const places = [...entry.split('\n')[0].matchAll(/(\d+):(\d+)/g)];
    return places.map(([, line, column]) => ({ at: starts[line - 1] + (column - 1), before, after }));
  });
  const changed = changes
    .sort((a, b) => b.at - a.at)
    .reduce((text, { at, before, after }) => {
      if (!text.startsWith(before, at)) throw new Error(`${before} is not at ${at}`);
      return text.slice(0, at) + after + text.slice(at + before.length);
    }, html);
  return changed.includes('name="ames-policy"') ? changed : changed.replace('</head>', `${headTags}</head>`);
}
