import { parseUrl } from '../ames/urls';
import { parseBody } from '../parse/body';
import type { GetFile } from './download';
import type { FileStatus } from './file';
import { getSiteWideFile } from './site-wide';

export async function readLlmsTxt(getFile: GetFile, siteUrl: string): Promise<{ file: FileStatus; urls: string[] }> {
  const { text, ...file } = await getSiteWideFile(getFile, siteUrl, '/llms.txt', 'llms');
  const body = parseBody(text, 0);
  if (body === 'too-slow') return { file: { ...file, state: 'unknown', failure: 'timeout' }, urls: [] };
  return { file, urls: body.links.flatMap(({ url }) => parseUrl(url, file.finalUrl)?.href ?? []) };
}
