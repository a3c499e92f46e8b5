// What a publisher would write in place of the command: node peer-loop.mjs PEER FOLDER
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const [peer, folder] = process.argv.slice(2);
const PEERS = {
  async turndown() {
    const [{ default: Turndown }, { gfm }] = await Promise.all([import('turndown'), import('turndown-plugin-gfm')]);
    const turndown = new Turndown().use(gfm).remove(['script', 'style']);
    return (html, path) => writeFileSync(`${path}.md`, turndown.turndown(html));
  },
  async mdream() {
    const { htmlToMarkdown } = await import('@mdream/js');
    return (html, path) => writeFileSync(`${path}.md`, htmlToMarkdown(html, { origin: 'https://news.example' }));
  },
  async 'html-validate'() {
    const { HtmlValidate } = await import('html-validate');
    const validator = new HtmlValidate({ extends: ['html-validate:standard'] });
    return (html) => validator.validateString(html);
  },
};

const work = await PEERS[peer]();
for (const name of readdirSync(folder, { recursive: true }).filter((file) => file.endsWith('.html')))
  await work(readFileSync(join(folder, name), 'utf8'), join(folder, name));
