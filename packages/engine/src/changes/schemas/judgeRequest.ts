// Checks one request against a changed schema. The outcome contains none of the request's values.
import type { PreflightReason } from 'backstage-plugin-api-readiness-common';
import { coerce } from '../../requests/coerce';
import { checkSchema } from '../../requests/jsonSchema';
import { checkRules } from '../../requests/rules';
import type { Schema } from '../../requests/schema';
import { asMapping, uniqueBy, type Mapping } from '../../util/json/values';
import { authorshipOf, doubtfulFields, without } from './authorship';
import type { Difference } from './compareSchemas';
import { fieldAt } from './fieldNames';

/** One version of one kind, as an estate serves it before and after. */
export interface SchemaChange {
  version: string;
  /** Absent if Git did not define it. */
  before?: Schema;
  after: Schema;
  differences: Difference[];
  /** The old defaults that the change replaces or removes, keyed by the field's schema. */
  defaults: Map<Schema, unknown>;
  /** What the controller may write into `spec`. */
  controllerFields: string[];
}

export interface RequestOutcome {
  /** `unsure`: whether the request becomes invalid depends on who set a field. */
  type: 'invalid' | 'unsure' | 'unchecked' | 'pruned';
  field: string;
  rule?: string;
}

const blocks = ({ effect }: PreflightReason) => effect === 'blocks';

const inAnyItem = ({ path = '', message }: PreflightReason) =>
  `${path.replace(/\[\d+\]/g, '[]')} ${message}`;

function validate(request: Mapping, schema: Schema) {
  const { object, reasons: unknown } = coerce(request, schema);
  const reasons = checkSchema(object, schema);
  const reportFaults = !reasons.some(blocks);
  reasons.push(
    ...checkRules(object, schema, { reportFaults, withholdValues: true }),
  );
  return { unknown, reasons };
}

/** Undefined if the old schema already refuses the request. */
function outcomesOf(
  request: Mapping,
  { before, after }: SchemaChange,
): RequestOutcome[] | undefined {
  const now = validate(request, after);
  if (now.reasons.length + now.unknown.length === 0) return [];
  const was = before ? validate(request, before) : { unknown: [], reasons: [] };
  if (was.reasons.some(blocks)) return undefined;

  const isRefused = now.reasons.some(blocks);
  const isNew = (old: PreflightReason[]) => (reason: PreflightReason) =>
    !old.some(o => o.path === reason.path && o.message === reason.message);
  return [
    ...uniqueBy(
      now.reasons.filter(isRefused ? blocks : isNew(was.reasons)),
      inAnyItem,
    ).map(({ path, message }): RequestOutcome => ({
      type: isRefused ? 'invalid' : 'unchecked',
      field: fieldAt(path, after),
      rule: message,
    })),
    ...now.unknown
      .filter(({ path }) => !was.unknown.some(old => old.path === path))
      .map(({ path }): RequestOutcome => ({
        type: 'pruned',
        field: fieldAt(path, before ?? after),
      })),
  ];
}

const isInvalid = ({ type }: RequestOutcome) => type === 'invalid';

/** Whether it matters who wrote a field. Only a change to `spec` as a whole can involve the controller's fields. */
const dependsOnAuthorship = ({ differences, defaults }: SchemaChange) =>
  defaults.size > 0 ||
  differences.some(({ field }) => ['', 'spec'].includes(field));

function judgeLive(
  object: Mapping,
  request: Mapping,
  change: SchemaChange,
): RequestOutcome[] {
  const { before, after, defaults, controllerFields } = change;
  const doubtful = doubtfulFields(
    request,
    before ?? after,
    defaults,
    controllerFields,
  );
  const bare = outcomesOf(without(request, doubtful), change);
  if (doubtful.length === 0) return bare ?? [];
  if (bare && !dependsOnAuthorship(change)) return bare;

  // Check both bounds: only the fields that the author certainly wrote, and all that they may have written.
  const wrote = authorshipOf(object, controllerFields);
  const unproven = doubtful.filter(path => !wrote(path));
  const added = unproven.filter(path => wrote(path) === false);
  const least =
    unproven.length === doubtful.length
      ? bare
      : outcomesOf(without(request, unproven), change);
  const most =
    added.length === unproven.length
      ? least
      : outcomesOf(without(request, added), change);
  if (!least || !most) return least ?? most ?? [];
  if (least.some(isInvalid) === most.some(isInvalid)) return least;
  return [
    ...least.filter(outcome => !isInvalid(outcome)),
    ...[...least, ...most]
      .filter(isInvalid)
      .map((outcome): RequestOutcome => ({ ...outcome, type: 'unsure' })),
  ];
}

/** @param isLive - The object was read from an estate, and not from its author's file. */
export function judgeRequest(
  object: Mapping,
  change: SchemaChange,
  isLive: boolean,
): RequestOutcome[] {
  // Schema validation sees only these two metadata fields.
  const { name, generateName } = asMapping(object.metadata);
  const { status, ...rest } = object;
  const request = {
    ...rest,
    metadata: {
      ...(name !== undefined && { name }),
      ...(generateName !== undefined && { generateName }),
    },
  };
  const outcomes = isLive
    ? judgeLive(object, request, change)
    : outcomesOf(request, change);
  return uniqueBy(
    outcomes ?? [],
    ({ type, field, rule }) => `${type} ${field} ${rule}`,
  );
}
