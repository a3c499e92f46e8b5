import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { link, meta, USAGE } from '../support/fixtures';

const WORDS =
  'the a of field hedge owl winter path river stone light under across morning old narrow counted found quietly between season valley'.split(
    ' ',
  );
const AMES_TAGS = `${USAGE}${meta()}${link()}`;

/** A news page of about `bytes`, with as much script, inline SVG and class noise as real ones: one container to each kB or so. */
export function generatedPage(bytes, tags = AMES_TAGS) {
  let seed = 7;
  const random = (limit) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % limit;
  };
  const many = (count, write) => Array.from({ length: count }, write).join('');
  const words = (count) => many(count, () => `${WORDS[random(WORDS.length)]} `).trim();
  const noise = () => `class="${many(3, () => `css-${random(1e9).toString(36)} `)}" data-track="${random(1e9)}"`;
  const anchor = (text) => `<a ${noise()} href="/${words(4).replaceAll(' ', '-')}">${text}</a>`;
  const icon = () =>
    `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="M${many(40, () => `${random(240) / 10} `)}"/></svg>`;
  const card = () =>
    `<li ${noise()}><div ${noise()}>${anchor(`<figure><img ${noise()} src="/i/${random(1e6)}.jpg" alt="${words(5)}"></figure><h3>${words(7)}</h3>`)}${icon()}</div></li>\n`;
  const section = () => `<section ${noise()}><div ${noise()}><h2>${words(5)}</h2>
${many(4, () => `<p ${noise()}>${words(30)} ${anchor(words(3))} <em>${words(2)}</em> ${words(25)}.</p>\n`)}</div></section>
<nav ${noise()}><ul>${many(6, () => `<li ${noise()}>${anchor(words(2))}</li>\n`)}</ul></nav>
<aside ${noise()}${random(8) ? '' : ' data-ames="related"'}><ul>${many(3, card)}</ul></aside>
<script type="application/json">${JSON.stringify(many(50, () => `"${words(1)}":${random(1e9)},"${words(3)}",`))}</script>\n`;
  let body = '';
  while (body.length < bytes - 600) body += section();
  return `<!doctype html><html lang="en"><head><meta charset="utf-8"><title>Field notes</title>${tags}</head><body><main><article>${body}</article></main></body></html>`;
}

/** The pages in a folder, each given AMES tags, or else generated pages of a usual and a large size. */
export function benchPages(folder) {
  if (!folder) return [180_000, 1_600_000].map((bytes) => generatedPage(bytes));
  return readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith('.html'))
    .map((name) =>
      readFileSync(join(folder, name), 'utf8').replace(/<head\b[^>]*>|$/i, `$&<meta charset="utf-8">${AMES_TAGS}`),
    )
    .sort((a, b) => a.length - b.length);
}
