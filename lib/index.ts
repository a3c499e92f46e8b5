export type { Policy } from './engine/ames/policy';
export { type Decision, decide, type PolicySources } from './engine/decide';
export type { ManifestSource } from './engine/decide/by-manifest';
export { type Recheck, recheck } from './engine/decide/recheck';
export type { AccessRequest } from './engine/decide/request';
export type { Finding } from './engine/report/finding';
export { type InspectOptions, inspect } from './engine/report/inspect';
export type { Report, Zone } from './engine/report/report';
export { type TranslateOptions, type Translation, translate } from './engine/write/translate';
