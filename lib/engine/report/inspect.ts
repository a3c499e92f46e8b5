import { download, type GetFile } from '../gather/download';
import { gatherPage } from '../gather/page';
import { readDeployment } from '../resolve/deployment';
import { buildReport } from './build';
import type { Report } from './report';
import { withSignals } from './surroundings';

export interface InspectOptions {
  fetch: typeof fetch;
  /** Treats the page's origin as this production host. */
  stagingFor?: string;
  /** Also reads robots.txt and the site's other signals. */
  signals?: boolean;
  /** Also searches the sitemaps and `llms.txt` for the `.ax.md`, and reads the other signals. */
  discover?: boolean;
}

export async function inspect(url: string, options: InspectOptions): Promise<Report> {
  const getFile: GetFile = (fileUrl, kind) => download(options.fetch, fileUrl, kind);
  const staging = options.stagingFor ? { origin: new URL(url).origin, host: options.stagingFor } : null;
  const deployment = readDeployment(await gatherPage(url, { getFile, staging }));
  const report = buildReport(deployment);
  return options.signals || options.discover ? withSignals(report, deployment, getFile, options) : report;
}
