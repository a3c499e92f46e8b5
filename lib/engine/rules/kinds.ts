export type Severity = 'error' | 'warning' | 'note';

export type FileKind = 'page' | 'site' | 'exchange';

/** The three AMES files, whose text is kept, and the others that a finding can be about. */
export type FindingFile = FileKind | 'sitemap' | 'llms' | 'signals' | 'config';
