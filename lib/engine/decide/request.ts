export const ACTIONS = ['retrieve', 'summarize', 'combine', 'retain', 'reproduce', 'export'] as const;
export type Action = (typeof ACTIONS)[number];

/** `prefetch` is any scheduled, systematic or speculative retrieval. `reuse` is keeping content for later requests. */
export const PURPOSES = ['search', 'answer', 'prefetch', 'reuse', 'training'] as const;
export type Purpose = (typeof PURPOSES)[number];

/** The user who asked, and the agent's own systems. Sending content anywhere else is an export. */
const OWN_DESTINATIONS = ['user', 'internal'];

/** What is optional may be unknown, which never leads to allow where it matters. */
export interface AccessRequest {
  subject: string;
  resource: {
    url: string;
    /** A zone's index in the report, or a name, which selects every zone that has it. */
    zone?: number | string;
    version?: string;
  };
  action: Action;
  context: {
    /** What the user asked for, in words. The decision is bound to it, and it grants nothing. */
    task?: string;
    purpose?: Purpose;
    destination?: string;
    /** How long the content outlives the request. */
    retentionSeconds?: number | 'indefinite';
    retentionScope?: string[];
    /** Whether it also serves later requests, beyond a search index's own cache or a training run. */
    reusedLater?: boolean;
    attribution?: string[];
    commercial?: boolean;
    authenticated?: boolean;
  };
  evidence: {
    taskGrant?: { subject: string; resource: string; actions: Action[]; revoked?: boolean };
    resourceAuthorization?: 'granted' | 'refused';
    policyRevision?: string;
  };
}

/** A part of a request, by its own key, or the access manifest that comes with it. */
export type RequestField =
  keyof AccessRequest['context'] | keyof AccessRequest['evidence'] | 'subject' | 'action' | 'version' | 'manifest';

export function isRetained({ action, context }: AccessRequest): boolean {
  return (
    action === 'retain' ||
    Boolean(context.retentionSeconds) ||
    context.reusedLater === true ||
    context.purpose === 'reuse' ||
    context.purpose === 'prefetch'
  );
}

/** A request does more than its named action when it also keeps the content, or sends it elsewhere. */
export function actionsOf(request: AccessRequest): Action[] {
  const { destination } = request.context;
  const isSentOn = Boolean(destination) && !OWN_DESTINATIONS.includes(destination?.trim().toLowerCase() ?? '');
  return ACTIONS.filter(
    (action) =>
      action === request.action || (action === 'retain' && isRetained(request)) || (action === 'export' && isSentOn),
  );
}
