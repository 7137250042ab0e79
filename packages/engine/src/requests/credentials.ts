import {
  declaredNames,
  formatPath,
  NAMES_ANNOTATION,
  type PreflightReason,
} from 'backstage-plugin-api-readiness-common/internal';
import type { ApiDefinition } from '../model/definitions';
import { groupKindOf } from '../model/kinds';
import { servedSchema } from '../repository/servedSchema';
import {
  asList,
  asMapping,
  isMapping,
  type Mapping,
} from '../util/json/values';
import { suspicionOfField, type Suspicion } from '../util/redaction/fields';
import { MARK } from '../util/redaction/mark';
import {
  holdsSecret,
  patternsOf,
  redactBuiltIn,
  redactCertain,
  type Redactor,
} from '../util/redaction/redact';
import { definitionFor } from './identity';
import { fieldSchema, refusal, type Path, type Schema } from './schema';

const CERTAIN =
  'This holds a credential, and a request ends up in Git. Keep it in your secret store, and refer to it by name.';
const POSSIBLE = `This may be a credential, and a request ends up in Git. If it is, keep it in your secret store. If it is only a name, say so in the form, or list this field in the annotation \`${NAMES_ANNOTATION}\`.`;
const DECLARED =
  'This looks like a credential. The requester says that it is only a name.';

/** Fields that identify an object. They are not free text, so configured redaction patterns do not apply. */
const IDENTITY = new Set([
  'apiVersion',
  'kind',
  'metadata.name',
  'metadata.namespace',
  formatPath(['metadata', 'annotations', NAMES_ANNOTATION]),
]);

function schemaOf(
  request: Mapping,
  definitions: ApiDefinition[],
): Schema | undefined {
  const definition = definitionFor(groupKindOf(request), definitions);
  const version = String(request.apiVersion).split('/').at(-1) ?? '';
  return definition && servedSchema(definition, version, String(request.kind));
}

/** Map keys are the requester's free text. Schema properties and keys under `metadata` are not. */
const isFreeKey = (key: string, path: Path, schema: Schema | undefined) =>
  schema !== undefined &&
  path.length > 0 &&
  path[0] !== 'metadata' &&
  !Object.hasOwn(asMapping(schema.properties), key);

/**
 * Looks for credentials in every key and value, whether the schema knows it or not.
 *
 * @returns The reasons, and a copy of the request with refused values redacted, which messages can safely quote.
 */
export function screenRequest(
  request: Mapping,
  redact: Redactor,
  definitions: ApiDefinition[] = [],
): { reasons: PreflightReason[]; screened: Mapping } {
  const names = new Set(declaredNames(request));
  const reasons: PreflightReason[] = [];

  function suspicionOf(text: string, isFree: boolean): Suspicion | undefined {
    if (!holdsSecret(text, isFree ? redact : redactBuiltIn)) return undefined;
    const isByLabelAlone =
      redactBuiltIn(text) !== text &&
      !holdsSecret(text, redactCertain) &&
      !(isFree && holdsSecret(text, patternsOf(redact)));
    return isByLabelAlone ? 'possible' : 'certain';
  }

  /** Records a reason, and returns whether the value at `path` is allowed. */
  function report(path: Path, suspicion: Suspicion): boolean {
    const isName = suspicion === 'possible' && names.has(formatPath(path));
    if (suspicion === 'certain')
      reasons.push(refusal('credential-literal', path, CERTAIN));
    else
      reasons.push({
        ...refusal('credential-literal', path, isName ? DECLARED : POSSIBLE),
        effect: isName ? 'warns' : 'blocks',
        mayBeName: true,
      });
    return isName;
  }

  function screen(
    value: unknown,
    path: Path,
    schema?: Schema,
    byLabel?: Suspicion,
  ): unknown {
    if (typeof value === 'string') {
      const isFree =
        !IDENTITY.has(formatPath(path)) &&
        !asList(schema?.enum).includes(value);
      const own = suspicionOf(value, isFree);
      const suspicion = own === 'certain' ? own : (byLabel ?? own);
      if (!suspicion || report(path, suspicion)) return value;
      return byLabel ? MARK : redact(value);
    }
    if (Array.isArray(value))
      return value.map((item, index) =>
        screen(item, [...path, index], schema && asMapping(schema.items)),
      );
    if (!isMapping(value)) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => {
        if (suspicionOf(key, isFreeKey(key, path, schema))) {
          report(path, 'certain');
          return [redact(key), MARK];
        }
        const child = schema && (fieldSchema(schema, key) ?? {});
        return [
          key,
          screen(item, [...path, key], child, suspicionOfField(value, key)),
        ];
      }),
    );
  }

  const screened = asMapping(
    screen(request, [], schemaOf(request, definitions)),
  );
  return { reasons, screened };
}
