import type { MediaItem } from '../ames/manifest';
import type { Stated, Tuple } from '../ames/policy';
import { isAbsoluteUrl, isWebUrl } from '../ames/urls';

export interface PolicyChoice {
  custom: boolean;
  tuple: Tuple;
  terms: string;
}

export interface ZoneChoice {
  /** Empty to keep the name that it has. */
  name: string;
  /** Null to follow the page. */
  override: Tuple | null;
  content: boolean;
}

/** What the publisher has chosen. It is stored, so a change of shape needs a migration. */
export interface Draft {
  page: PolicyChoice;
  publisher: string;
  /** By zone key. */
  zones: Record<string, ZoneChoice>;
  offer: 'translation' | 'manifest' | 'head';
  dynamicDom: boolean;
  keepHandWritten: boolean;
  imageType: MediaItem['type'] | null;
  /** Null leaves the site file as it is, or unwritten. */
  site: PolicyChoice | null;
}

export function statedBy({ custom, tuple, terms }: PolicyChoice): Stated {
  return custom ? { policy: 'custom', terms: terms.trim() || null } : { policy: tuple, terms: null };
}

export function hasValidTerms({ custom, terms }: PolicyChoice): boolean {
  const url = terms.trim();
  return !custom || !url || (isAbsoluteUrl(url) && isWebUrl(url));
}
