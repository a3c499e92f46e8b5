import * as z from 'zod/mini';
import type { AccessRequest } from './request';
import { ACTIONS, PURPOSES } from './request';

const names = z.array(z.string());

export const requestSchema = z.strictObject({
  subject: z.string(),
  resource: z.strictObject({
    url: z.string(),
    zone: z.optional(z.union([z.int(), z.string()])),
    version: z.optional(z.string()),
  }),
  action: z.enum(ACTIONS),
  context: z.strictObject({
    task: z.optional(z.string()),
    purpose: z.optional(z.enum(PURPOSES)),
    destination: z.optional(z.string()),
    retentionSeconds: z.optional(z.union([z.number().check(z.minimum(0)), z.literal('indefinite')])),
    retentionScope: z.optional(names),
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
}) satisfies z.ZodMiniType<AccessRequest>;
