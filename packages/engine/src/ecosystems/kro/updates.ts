// Which updates of a ResourceGraphDefinition kro refuses. It does so whether or not the API has instances.
import type { ApiDefinition } from '../../model/definitions';
import type { ObservedOf } from '../../model/observation';
import { fingerprint } from '../../util/json/fingerprint';
import {
  asList,
  asMapping,
  asNumber,
  isMapping,
  type Mapping,
} from '../../util/json/values';
import { listOf } from '../../util/strings/phrases';
import type { UpdateFault } from '../types';

export const ALLOW_BREAKING_CHANGES = 'kro.run/allow-breaking-changes';
/** Each bound, and the sign of a move that tightens it. */
const BOUNDS = {
  minimum: 1,
  maximum: -1,
  minLength: 1,
  maxLength: -1,
  minItems: 1,
  maxItems: -1,
};

function* fieldChanges(
  before: Mapping,
  after: Mapping,
  path: string,
): Generator<string> {
  const [was, now] = [before, after].map(({ properties }) =>
    asMapping(properties),
  );
  const isRequired = ({ required }: Mapping, key: string) =>
    asList(required).includes(key);
  const hasDefault = (field: unknown) => asMapping(field).default !== undefined;

  for (const key of Object.keys({ ...was, ...now })) {
    const field = path ? `${path}.${key}` : key;
    const isNew = !Object.hasOwn(was, key);
    if (!Object.hasOwn(now, key)) {
      yield `${field} is removed`;
      continue;
    }
    if (!isNew)
      yield* breakingChanges(asMapping(was[key]), asMapping(now[key]), field);
    if (!isRequired(after, key)) continue;
    if (isNew ? !hasDefault(now[key]) : !isRequired(before, key))
      yield `${field} is now required`;
    else if (hasDefault(was[key]) && !hasDefault(now[key]))
      yield `${field} is required and loses its default`;
  }
}

/** kro compares neither CEL rules nor a map's values, and lets a field gain its first enum. */
function* breakingChanges(
  before: Mapping,
  after: Mapping,
  path: string,
): Generator<string> {
  if (before.type !== after.type) {
    yield `${path} changes its type`;
    return;
  }
  if (after.pattern && after.pattern !== before.pattern)
    yield `${path} has a new pattern`;
  for (const [bound, sign] of Object.entries(BOUNDS)) {
    const [was, now] = [asNumber(before[bound]), asNumber(after[bound])];
    if (
      now !== undefined &&
      (was === undefined || Math.sign(now - was) === sign)
    )
      yield `${path} now has ${bound} ${now}`;
  }
  const allowed = new Set(asList(after.enum).map(fingerprint));
  if (
    allowed.size > 0 &&
    asList(before.enum).some(value => !allowed.has(fingerprint(value)))
  )
    yield `${path} loses a value of its enum`;
  yield* fieldChanges(before, after, path);
  if (isMapping(before.items) && isMapping(after.items))
    yield* breakingChanges(before.items, after.items, `${path}[*]`);
}

function faultOf(
  current: ApiDefinition,
  next: ApiDefinition,
): UpdateFault | undefined {
  const [was, now] = [current.graph, next.graph];
  if (!was || !now) return undefined;
  if (was.name !== now.name)
    return {
      message: `kro would refuse ${now.name}, because the CRD stays with the ResourceGraphDefinition ${was.name}, even once that is deleted. Nothing would reconcile the API.`,
      action: `keep the name ${was.name}, or set the CRD's label kro.run/resource-graph-definition-name to ${now.name} on each estate when this merges.`,
    };
  const isKept = (field: string) =>
    now.statusFields.some(other => `${other}.`.startsWith(`${field}.`));
  const changes = [
    ...breakingChanges(current.schema, next.schema, ''),
    ...was.statusFields
      .filter(field => !isKept(field))
      .map(field => `${field} is removed`),
  ];
  return changes.length === 0 || now.allowsBreakingChanges
    ? undefined
    : {
        message: `kro would refuse this as a breaking change, and keep the old schema: ${listOf(changes, 6)}.`,
        action: `annotate the ResourceGraphDefinition with ${ALLOW_BREAKING_CHANGES}: "true" once no request depends on the old schema, or offer the change as a new kind.`,
      };
}

export function updateFault(
  { definition, conditions }: ObservedOf<'definition'>,
  next: ApiDefinition,
): UpdateFault | undefined {
  const fault = faultOf(definition, next);
  // kro compares with the CRD, which lags behind a definition that it has refused.
  const isBehind = conditions.some(
    ({ type, status }) => type === 'KindReady' && status === 'False',
  );
  return fault && isBehind
    ? {
        ...fault,
        doubt:
          'kro has not applied the installed definition, so the CRD that it compares with may differ.',
      }
    : fault;
}
