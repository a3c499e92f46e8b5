import * as z from 'zod/mini';

export const ACTIONS = ['retrieve', 'summarize', 'combine', 'retain', 'reproduce', 'export'] as const;
export type Action = (typeof ACTIONS)[number];

/** `prefetch` is any scheduled, systematic or speculative retrieval. `reuse` is keeping content for later requests. */
export const PURPOSES = ['search', 'answer', 'prefetch', 'reuse', 'training'] as const;
export type Purpose = (typeof PURPOSES)[number];

/** The user who asked, and the agent's own systems. Sending content anywhere else is an export. */
const OWN_DESTINATIONS = ['user', 'internal'];

const names = z.array(z.string());

/** What is optional may be unknown, which never leads to allow where it matters. */
export const requestSchema = z.strictObject({
  subject: z.string(),
  resource: z.strictObject({
    url: z.string(),
    /** A zone's index in the report, or a name, which selects every zone that has it. */
    zone: z.optional(z.union([z.int(), z.string()])),
    version: z.optional(z.string()),
  }),
  action: z.enum(ACTIONS),
  context: z.strictObject({
    /** What the user asked for, in words. The decision is bound to it, and it grants nothing. */
    task: z.optional(z.string()),
    purpose: z.optional(z.enum(PURPOSES)),
    destination: z.optional(z.string()),
    /** How long the content outlives the request. */
    retentionSeconds: z.optional(z.union([z.number().check(z.minimum(0)), z.literal('indefinite')])),
    retentionScope: z.optional(names),
    /** Whether it also serves later requests, beyond a search index's own cache or a training run. */
    reusedLater: z.optional(z.boolean()),
    attribution: z.optional(names),
    commercial: z.optional(z.boolean()),
    authenticated: z.optional(z.boolean()),
  }),
  evidence: z.strictObject({
    taskGrant: z.optional(
      z.strictObject({
        subject: z.string(),
        resource: z.string(),
        actions: z.array(z.enum(ACTIONS)),
        revoked: z.optional(z.boolean()),
      }),
    ),
    resourceAuthorization: z.optional(z.enum(['granted', 'refused'])),
    policyRevision: z.optional(z.string()),
  }),
});

export type AccessRequest = z.infer<typeof requestSchema>;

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
