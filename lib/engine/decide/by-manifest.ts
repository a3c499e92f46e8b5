import { from, listOfParts, say } from '../words/message';
import { type AccessManifest, readAccessManifest } from './access-manifest';
import { type Check, check, checkFact, isFresh } from './check';
import { type AccessRequest, actionsOf, isRetained } from './request';

export interface ManifestSource {
  /** The manifest's JSON. */
  text: string;
  /** Only the user's is trusted: never one found in a page or in a model's output. */
  suppliedBy: 'user' | 'page' | 'model';
  loadedAt: string;
  /** Set when the user has loaded it as the terms that the page's `custom` points to. */
  asCustomTerms?: boolean;
}

const MANIFEST_MAX_AGE_DAYS = 30;

const given = from.user.value;

type Conditions = NonNullable<AccessManifest['conditions']>;

function checkRetention(
  { max_retention_seconds: limit, retention_scope: covered }: Conditions,
  request: AccessRequest,
): Check[] {
  const { retentionSeconds: seconds, retentionScope: kept } = request.context;
  if (limit === undefined && !covered) return [];
  if (!isRetained(request)) return seconds === 0 ? [check(5, 'allow', 'Nothing is retained.')] : [];
  const checks: Check[] = [];
  const outside = covered ? kept?.filter((kind) => !covered.includes(kind)) : [];
  if (covered && !kept?.length)
    checks.push(check(5, 'review', 'The request does not say which copies it keeps.', 'retentionScope'));
  else if (outside?.length)
    checks.push(
      check(
        5,
        'review',
        say`The manifest’s retention rule does not cover ${listOfParts(outside.map(given))}.`,
        'retentionScope',
      ),
    );
  if (limit !== undefined && (!covered || kept?.some((kind) => covered.includes(kind)))) {
    checks.push(
      checkFact(
        5,
        seconds ? seconds !== 'indefinite' && seconds <= limit : undefined,
        {
          allow: `Retention is within the limit of ${limit} seconds.`,
          deny: `Retention is over the limit of ${limit} seconds.`,
          review: `The request keeps content without saying for how long, and the limit is ${limit} seconds.`,
        },
        'retentionSeconds',
      ),
    );
  }
  return checks;
}

function checkConditions(conditions: Conditions, request: AccessRequest): Check[] {
  const { authentication, attribution = [], commercial_use: commercialRule } = conditions;
  const { authenticated, attribution: cited, commercial } = request.context;
  const checks = checkRetention(conditions, request);
  if (authentication === 'required') {
    checks.push(
      checkFact(
        5,
        authenticated,
        {
          allow: 'The request is authenticated, as required.',
          deny: 'Authentication is required, and the request has none.',
          review: 'Authentication is required, and the request does not say whether it has any.',
        },
        'authenticated',
      ),
    );
  } else if (authentication !== undefined)
    checks.push(
      check(5, 'review', say`The authentication condition ${given(authentication)} is not one that we know.`),
    );
  if (attribution.length) {
    const lacking = attribution.filter((item) => !cited?.includes(item));
    const items = listOfParts((lacking.length ? lacking : attribution).slice(0, 10).map(given));
    checks.push(
      checkFact(
        5,
        cited && !lacking.length,
        {
          allow: say`Attribution gives ${items}.`,
          deny: say`Attribution lacks ${items}.`,
          review: say`Attribution must give ${items}, and the request does not say what it gives.`,
        },
        'attribution',
      ),
    );
  }
  if (commercialRule && commercialRule !== 'allow') {
    if (commercial)
      checks.push(
        check(5, commercialRule, `The use is commercial, and the manifest’s rule for that is ${commercialRule}.`),
      );
    else if (commercial === undefined)
      checks.push(check(5, 'review', 'The request does not say whether the use is commercial.', 'commercial'));
    else checks.push(check(5, 'allow', 'The use is not commercial.'));
  }
  return checks;
}

/** Steps 2 to 5 under an access manifest. A policy that is not trusted, or not this resource's, is read no further. */
export function checkManifest(source: ManifestSource, request: AccessRequest, now: string): Check[] {
  const { resource, evidence, context } = request;
  if (source.suppliedBy !== 'user')
    return [check(2, 'review', 'The access manifest did not come from the user, so it is not trusted.')];
  const reading = readAccessManifest(source.text);
  if ('faults' in reading)
    return [
      check(2, 'review', say`The access manifest is not supported. ${reading.faults[0]?.message ?? ''}`, 'manifest'),
    ];
  const { manifest, unknownFields } = reading;
  if (!isFresh(source.loadedAt, now, MANIFEST_MAX_AGE_DAYS * 86_400_000)) {
    return [
      check(
        2,
        'review',
        `The access manifest was not loaded in the last ${MANIFEST_MAX_AGE_DAYS} days, so it may be stale.`,
        'manifest',
      ),
    ];
  }
  if (evidence.policyRevision !== manifest.revision) {
    const named =
      evidence.policyRevision === undefined ? 'no revision' : say`revision ${given(evidence.policyRevision)}`;
    return [
      check(
        2,
        'review',
        say`The access manifest is revision ${given(manifest.revision)}, and the evidence names ${named}.`,
        'policyRevision',
      ),
    ];
  }
  const checks = [
    check(2, 'allow', say`The user supplied ${given(manifest.policy_id)}, revision ${given(manifest.revision)}.`),
  ];
  if (manifest.resource !== resource.url)
    return [
      ...checks,
      check(3, 'review', say`The access manifest is for another resource, ${given(manifest.resource)}.`, 'manifest'),
    ];
  if (manifest.content_version !== resource.version) {
    const versions = [manifest.content_version, resource.version].map((version) =>
      version === undefined ? 'no version' : say`version ${given(version)}`,
    );
    return [
      ...checks,
      check(
        3,
        'review',
        say`The access manifest names ${versions[0] ?? ''}, and the request ${versions[1] ?? ''}.`,
        'version',
      ),
    ];
  }
  checks.push(check(3, 'allow', 'The access manifest is for this resource and version.'));
  for (const action of actionsOf(request)) {
    const rule = manifest.actions[action];
    checks.push(
      check(
        4,
        rule ?? 'review',
        rule ? `The manifest’s rule for ${action} is ${rule}.` : `The manifest has no rule for ${action}.`,
      ),
    );
  }
  if (context.purpose === 'training')
    checks.push(check(4, 'review', 'An access manifest has no rule for model development.'));
  if (unknownFields.length)
    checks.push(
      check(
        5,
        'review',
        say`The manifest has conditions that we do not know: ${listOfParts(unknownFields.slice(0, 10).map(given))}.`,
      ),
    );
  return [...checks, ...checkConditions(manifest.conditions ?? {}, request)];
}

export function manifestRevision({ text }: ManifestSource): string {
  const reading = readAccessManifest(text);
  return 'faults' in reading ? 'unreadable' : `${reading.manifest.policy_id} revision ${reading.manifest.revision}`;
}
