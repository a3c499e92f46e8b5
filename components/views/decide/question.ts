import type { AccessManifest } from '../../../lib/engine/decide/access-manifest';
import { ACTIONS, type AccessRequest, type Action, type Purpose } from '../../../lib/engine/decide/request';
import { typedRetention } from '../../../lib/engine/decide/retention';

export type Known = 'yes' | 'no' | 'unknown';

/** A request as the form holds it. */
export interface Question {
  subject: string;
  task: string;
  action: Action;
  purpose: Purpose;
  destination: string;
  retention: string;
  scope: string;
  reusedLater: Known;
  attribution: string;
  commercial: Known;
  authenticated: Known;
  grant: 'granted' | 'revoked' | 'unknown';
  authorization: 'granted' | 'refused' | 'unknown';
  /** Null follows the access manifest in use. */
  version: string | null;
  revision: string | null;
}

export const SUMMARY: Question = {
  subject: 'an agent’s user',
  task: '',
  action: 'summarize',
  purpose: 'answer',
  destination: 'user',
  retention: '0',
  scope: '',
  reusedLater: 'no',
  attribution: 'source_url, publisher, content_version',
  commercial: 'unknown',
  authenticated: 'unknown',
  grant: 'granted',
  authorization: 'granted',
  version: null,
  revision: null,
};

const KEPT = { destination: 'internal', retention: 'indefinite' };

export const READY_QUESTIONS: [string, Question][] = [
  ['Summarise this for one user', SUMMARY],
  [
    'Keep it for later answers',
    { ...SUMMARY, ...KEPT, action: 'retain', purpose: 'reuse', scope: 'extracted_chunks', reusedLater: 'yes' },
  ],
  [
    'Train on it',
    { ...SUMMARY, ...KEPT, action: 'retain', purpose: 'training', scope: 'raw_content', attribution: '' },
  ],
  [
    'List it in search results',
    { ...SUMMARY, ...KEPT, action: 'retrieve', purpose: 'search', retention: '7 days', scope: 'extracted_chunks' },
  ],
];

const fact = (answer: Known): boolean | undefined => (answer === 'unknown' ? undefined : answer === 'yes');
const list = (text: string): string[] => text.split(/[\s,]+/).filter(Boolean);

export function toRequest(
  question: Question,
  url: string,
  zone: number | undefined,
  manifest: AccessManifest | undefined,
): AccessRequest {
  const { subject, action, purpose, grant, authorization } = question;
  return {
    subject,
    resource: { url, zone, version: (question.version ?? manifest?.content_version) || undefined },
    action,
    context: {
      task: question.task.trim() || undefined,
      purpose,
      destination: question.destination.trim(),
      retentionSeconds: typedRetention(question.retention),
      retentionScope: list(question.scope),
      reusedLater: fact(question.reusedLater),
      attribution: list(question.attribution),
      commercial: fact(question.commercial),
      authenticated: fact(question.authenticated),
    },
    evidence: {
      taskGrant:
        grant === 'unknown'
          ? undefined
          : { subject, resource: url, actions: [...ACTIONS], revoked: grant === 'revoked' },
      resourceAuthorization: authorization === 'unknown' ? undefined : authorization,
      policyRevision: (question.revision ?? manifest?.revision) || undefined,
    },
  };
}

/** What the answer takes on the user's word. */
export function assumptionsOf({ evidence, resource, context }: AccessRequest): string[] {
  return [
    evidence.taskGrant && !evidence.taskGrant.revoked && 'the agent’s user granted the task',
    evidence.resourceAuthorization === 'granted' && 'the site lets the agent in',
    context.attribution?.includes('source_url') && 'the source is cited',
    context.authenticated && 'the agent is authenticated',
    evidence.policyRevision && `revision ${evidence.policyRevision} is current`,
    resource.version && `the page is version ${resource.version}`,
  ].filter((assumption) => typeof assumption === 'string' && assumption !== '') as string[];
}
