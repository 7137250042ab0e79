import { isDeepStrictEqual } from 'node:util';
import type { PreflightReason } from 'backstage-plugin-api-readiness-common';
import { frameworkOf } from '../ecosystems';
import type { Mapping } from '../util/json/values';
import type { ApiDefinition } from '../model/definitions';
import { servedSchema, servedVersions } from '../repository/servedSchema';
import { listOf } from '../util/strings/phrases';
import { coerce } from './coerce';
import { correlate, tolerate } from './correlation';
import { checkSchema } from './jsonSchema';
import { checkMetadata } from './metadata';
import { checkRules } from './rules';
import { refusal } from './schema';

/** What the estate's API server would say, and the request as it would store it. */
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
  // A server gives the stored object today's defaults too, and drops the fields that have gone.
  const old = previous && coerce(previous, schema).object;
  const update = old && correlate(object, old, schema);
  reasons.push(
    ...checkMetadata(request.metadata, {
      namespaced: definition.namespaced && kind === definition.kind,
      standalone,
    }),
    ...checkSchema(object, schema, update),
  );

  // A rule that cannot run on a malformed request adds nothing to the errors that say so.
  const isMalformed = reasons.some(reason => reason.effect === 'blocks');
  const fault = selectionFault?.(object, definition);
  if (fault) {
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
      ...checkRules(object, schema, { reportFaults: !isMalformed, update }),
    ],
  };
}
