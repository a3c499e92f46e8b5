import { requireFetch, requireUrl } from '../ames/arguments';
import { gatherPage } from '../gather/page';
import { getFileWith } from '../gather/redirects';
import { readDeployment } from '../resolve/deployment';
import { buildReport } from './build';
import type { Report } from './report';
import { withSignals } from './surroundings';

export interface InspectOptions {
  fetch?: typeof fetch;
  /** Treats the page's origin as this production host. */
  stagingFor?: string;
  /** Also reads robots.txt and the site's other signals. */
  signals?: boolean;
  /** Also searches the sitemaps and `llms.txt` for the `.ax.md`, and reads the other signals. */
  discover?: boolean;
}

export async function inspect(url: string, options: InspectOptions = {}): Promise<Report> {
  const { fetch: fetcher = fetch } = options;
  requireUrl(url);
  requireFetch(fetcher);
  const getFile = getFileWith(fetcher);
  const staging = options.stagingFor ? { origin: new URL(url).origin, host: options.stagingFor } : null;
  const deployment = readDeployment(await gatherPage(url, { getFile, staging }));
  const report = buildReport(deployment);
  return options.signals || options.discover ? withSignals(report, deployment, getFile, options) : report;
}
