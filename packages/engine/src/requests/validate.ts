import { isDeepStrictEqual } from 'node:util';
import {
  formatPath,
  type PreflightReason,
} from 'backstage-plugin-api-readiness-common/internal';
import { frameworkOf } from '../ecosystems';
import type { ApiDefinition } from '../model/definitions';
import { servedSchema, servedVersions } from '../repository/servedSchema';
import type { Mapping } from '../util/json/values';
import { listOf } from '../util/strings/phrases';
import { coerce } from './coerce';
import { correlate, tolerate } from './correlation';
import { checkSchema } from './jsonSchema';
import { checkMetadata } from './metadata';
import { checkRules } from './rules';
import { isWithin, refusal } from './schema';
import { variableReason, variablesIn, withPlaceholders } from './variables';

/** Validates a request as the estate's API server would, and returns the object that the server would store. */
export function validate(
  request: Mapping,
  previous: Mapping | undefined,
  definition: ApiDefinition,
  standalone: boolean,
): { object: Mapping; old?: Mapping; reasons: PreflightReason[] } {
  const kind = String(request.kind);
  const schema = servedSchema(
    definition,
    String(request.apiVersion).slice(definition.group.length + 1),
    kind,
  );
  if (!schema) {
    const served = servedVersions(definition, kind).map(
      version => `${definition.group}/${version}`,
    );
    return {
      object: request,
      reasons: [
        refusal(
          'schema',
          ['apiVersion'],
          `This estate serves only ${listOf(served)}.`,
        ),
      ],
    };
  }
  const { explainField, selectionFault } = frameworkOf(definition);
  const { object, reasons } = coerce(
    request,
    schema,
    path => explainField?.(path, definition),
    previous !== undefined,
  );
  // An API server also applies the current defaults to the stored object, and prunes removed fields.
  const old = previous && coerce(previous, schema).object;
  const update = old && correlate(object, old, schema);
  const unknown = variablesIn(request, standalone, previous);
  const unknownFields = new Set(unknown.map(formatPath));
  const isKnown = ({ path = '' }: PreflightReason) => !unknownFields.has(path);
  const { metadata } = request;
  reasons.push(
    ...checkMetadata(
      unknown.some(([field]) => field === 'metadata')
        ? withPlaceholders(metadata)
        : metadata,
      {
        namespaced: definition.namespaced && kind === definition.kind,
        standalone,
      },
    ),
    ...checkSchema(object, schema, update).filter(isKnown),
    ...unknown.map(variableReason),
  );

  // Do not report rules that fail to run on a malformed request: the schema errors already explain why.
  const isMalformed = reasons.some(reason => reason.effect === 'blocks');
  const fault = selectionFault?.(object, definition);
  if (fault && !unknown.some(path => isWithin(path, fault.path))) {
    const reason = refusal('composition', fault.path, fault.message);
    const isOld =
      old && isDeepStrictEqual(fault, selectionFault?.(old, definition));
    reasons.push(isOld ? tolerate(reason) : reason);
  }
  return {
    object,
    old,
    reasons: [
      ...reasons,
      ...checkRules(object, schema, {
        reportFaults: !isMalformed,
        update,
        unknown,
      }),
    ],
  };
}
