import {
  formatPath,
  isOverridable,
  type PreflightReason,
  type PreflightResult,
} from 'backstage-plugin-api-readiness-common/internal';
import { frameworkOf } from '../ecosystems';
import type { ApiDefinition } from '../model/definitions';
import { groupKindOf, kindKey } from '../model/kinds';
import type { Platform, PlatformApi } from '../repository/types';
import {
  asMapping,
  asString,
  isMapping,
  uniqueBy,
  type Mapping,
} from '../util/json/values';
import { redactBuiltIn, type Redactor } from '../util/redaction/redact';
import { didYouMean, shorten } from '../util/strings/phrases';
import { readinessOn } from '../verdicts/report';
import type { EstateStatus } from '../verdicts/types';
import { cautionReasons } from './cautions';
import { screenRequest } from './credentials';
import { deprecationReasons } from './deprecation';
import {
  definitionFor,
  NAME_IN_USE,
  renamingReasons,
  serves,
} from './identity';
import { renderManifest } from './manifest';
import { checkMetadata } from './metadata';
import {
  defectReasons,
  narrowingReasons,
  oldDataReasons,
  unfixedDefects,
  verdictReasons,
} from './readiness';
import { refusal, unchecked } from './schema';
import { validate } from './validate';

/** etcd's own limit is a little above this. */
const MAX_BYTES = 1024 * 1024;
const MAX_DEPTH = 64;
const MAX_REASONS = 100;

/** @public */
export interface PreflightContext {
  platform: Platform;
  estate: EstateStatus;
  /** The estate's definitions. Requests are validated against the estate's schema, not Git's. */
  definitions: ApiDefinition[];
  redact: Redactor;
  /** The request must set its name and namespace, because no tool will fill them in. */
  standalone?: boolean;
  /** Refuses a request for any other API. */
  api?: string;
  /** Turns the refusals that an owner may override into warnings. */
  override?: boolean;
  /** The manifest that the request replaces. With it, the request is judged as an update. */
  previous?: unknown;
  /** The estate already has an instance of this name, so a create gets a warning. */
  exists?: boolean;
  /** The time used to expire defects and to judge a snapshot's age. Defaults to now. */
  now?: Date;
}

function isDeeperThan(depth: number, value: unknown): boolean {
  return (
    typeof value === 'object' &&
    value !== null &&
    (depth === 0 ||
      Object.values(value).some(item => isDeeperThan(depth - 1, item)))
  );
}

function checkEnvelope(request: unknown): PreflightReason[] {
  if (!isMapping(request))
    return [refusal('schema', [], 'A request must be a Kubernetes object.')];
  if (isDeeperThan(MAX_DEPTH, request))
    return [
      refusal(
        'schema',
        [],
        `It is nested deeper than the limit of ${MAX_DEPTH} levels.`,
      ),
    ];
  if (Buffer.byteLength(JSON.stringify(request)) > MAX_BYTES)
    return [refusal('schema', [], 'It is over the limit of 1 MB.')];
  return ['apiVersion', 'kind']
    .filter(key => !asString(request[key]))
    .map(key => refusal('schema', [key], 'This is required.'));
}

function selectionReasons(
  request: Mapping,
  definition: ApiDefinition,
): PreflightReason[] {
  const doubt = frameworkOf(definition).selectionDoubt?.(request, definition);
  return doubt
    ? [
        {
          code: 'composition-ambiguous',
          effect: 'warns',
          path: formatPath(doubt.path),
          message: doubt.message,
        },
      ]
    : [];
}

function findReasons(
  request: Mapping,
  previous: Mapping | undefined,
  api: PlatformApi | undefined,
  context: PreflightContext,
): PreflightReason[] {
  const { platform, estate, definitions, standalone = false } = context;
  const type = groupKindOf(request);
  if (!api) {
    const name = kindKey(type);
    return [
      refusal(
        'api-not-installed',
        ['kind'],
        `No API has the kind ${name}.${didYouMean(shorten(name, 200), platform.apis.map(kindKey))}`,
      ),
    ];
  }
  if (context.api && context.api !== api.id)
    return [
      refusal('schema', ['kind'], `This must be a request for ${context.api}.`),
    ];

  const readiness = readinessOn(estate, api.id);
  const verdict = [
    ...verdictReasons(readiness, previous !== undefined),
    ...oldDataReasons(readiness, context.now),
  ];
  if (readiness.verdict === 'not-installed') return verdict;
  const definition = definitionFor(type, definitions);
  const { object, old, reasons } = definition
    ? validate(request, previous, definition, standalone)
    : {
        object: request,
        old: previous,
        reasons: [
          ...checkMetadata(request.metadata, { namespaced: true, standalone }),
          unchecked(
            [],
            "The estate's schema could not be read, so the fields were not checked.",
          ),
        ],
      };
  return [
    ...cautionReasons(api, request),
    ...verdict,
    ...(context.exists && !previous ? [NAME_IN_USE] : []),
    ...(previous ? renamingReasons(request, previous) : []),
    ...reasons,
    // An instance that exists keeps the Composition that it was given.
    ...(definition && !previous && !context.exists
      ? selectionReasons(object, definition)
      : []),
    ...(definition ? deprecationReasons(request, definition) : []),
    ...defectReasons(unfixedDefects(api, estate, context.now), object, old),
    ...narrowingReasons(api),
  ].map(reason =>
    context.override && isOverridable(reason)
      ? { ...reason, effect: 'warns', overridden: true }
      : reason,
  );
}

/**
 * Builds the result: reasons are redacted and sorted with refusals first. The manifest is included if nothing
 * blocks.
 * @public
 */
export function conclude(
  request: unknown,
  api: string | undefined,
  found: PreflightReason[],
  redact: Redactor,
): PreflightResult {
  const reasons = uniqueBy(found, ({ path, message }) => `${path} ${message}`)
    .sort((a, b) => a.effect.localeCompare(b.effect))
    .slice(0, MAX_REASONS)
    .map(reason => ({
      ...reason,
      message: shorten(redact(reason.message), 2000),
      path: reason.path && shorten(redactBuiltIn(reason.path), 500),
    }));
  const allowed = reasons.every(reason => reason.effect !== 'blocks');
  return {
    allowed,
    reasons,
    api,
    manifest: allowed ? renderManifest(asMapping(request)) : undefined,
  };
}

/** A malformed previous manifest cannot have been stored, so the request is then treated as a create. */
function readPrevious({ previous, redact, definitions }: PreflightContext) {
  if (checkEnvelope(previous).length > 0) return undefined;
  return screenRequest(asMapping(previous), redact, definitions).screened;
}

/** Says whether a request may be made on an estate, and why not. It does no I/O. @public */
export function preflight(
  request: unknown,
  context: PreflightContext,
): PreflightResult {
  const { platform, redact } = context;
  const malformed = checkEnvelope(request);
  if (malformed.length > 0)
    return conclude(request, undefined, malformed, redact);

  const object = asMapping(request);
  const api = platform.apis.find(candidate =>
    serves(candidate, groupKindOf(object)),
  );
  const { reasons: credentials, screened } = screenRequest(
    object,
    redact,
    context.definitions,
  );
  // Validate the redacted copy: a `messageExpression` can quote parts of a credential that no pattern would match.
  const others = findReasons(screened, readPrevious(context), api, context);
  return conclude(request, api?.id, [...credentials, ...others], redact);
}
