// What a built folder says about itself.
import { isTuple, NOTHING_GRANTED, SITE_FILE_PATH, type Tuple } from '../../engine/ames/policy';
import { whyNotAPage } from '../../engine/check/not-a-page';
import { gatherPage } from '../../engine/gather/page';
import { decodeText } from '../../engine/gather/text';
import { readSignals } from '../../engine/signals';
import { tupleFromSignals } from '../../engine/signals/signals';
import { evidenceOf, getSiteSignals, headOf } from '../../engine/signals/site-signals';
import { declaredForPage } from '../../engine/write/declared';
import { type SampledPage, sampleOf } from '../../engine/write/site-content';
import { siteDefaultIn } from '../../engine/write/site-file';
import { UsageError } from '../errors';
import { guessAddress } from '../folder/address';
import { folderFiles } from '../folder/files';
import { Folder, isPagePath } from '../folder/folder';

/** Stands in for the address while it is not known. */
const NO_ADDRESS = 'https://site.localhost';
const HOME = '/index.html';

export interface Survey {
  directory: string;
  /** A sample, with the home page first. */
  pages: SampledPage[];
  address: string | null;
  siteText: string;
}

export async function surveyFolder(directory: string): Promise<Survey> {
  const folder = new Folder(directory, NO_ADDRESS);
  const { files } = folder.list();
  const paths = files.filter(isPagePath);
  const getFile = folderFiles(folder);
  const pages: SampledPage[] = [];
  for (const path of new Set([...paths.filter((one) => one === HOME), ...sampleOf(paths)])) {
    const url = folder.urlOf(path);
    const gathered = await gatherPage(url, { getFile });
    if (gathered.page && !whyNotAPage(path, gathered)) pages.push({ page: gathered.page, url });
  }
  if (!pages.length) throw new UsageError(`${directory} has no pages. Run your site’s generator first.`);
  const siteText = decodeText(folder.read(SITE_FILE_PATH) ?? new Uint8Array());
  return { directory, pages, address: guessAddress(folder, files, pages), siteText };
}

/** What the first page permits already, under AMES or else by its other signals. Null where nothing speaks of it. */
export async function startingAnswers(
  { directory, pages: [first], siteText }: Survey,
  site: string,
): Promise<Tuple | null> {
  if (!first) return null;
  const declared = declaredForPage(first.page, null, siteDefaultIn(siteText, site)).map(({ stated }) => stated.policy);
  const folder = new Folder(directory, site);
  const getFile = folderFiles(folder);
  const url = folder.urlOf(new Folder(directory, NO_ADDRESS).pathOf(first.url));
  const { headers } = await getFile(url, 'page');
  const evidence = evidenceOf(url, headOf(first.page.outline, url, headers), await getSiteSignals(getFile, site));
  const tuples = declared.map((policy) => (isTuple(policy) ? policy : NOTHING_GRANTED));
  return tuples[0] ?? tupleFromSignals(await readSignals(evidence, getFile, null));
}
