import { frameworkOf } from '../../ecosystems';
import { projectAppliedAt } from '../../estates/projectApplied';
import { compositeOf, type ApiDefinition } from '../../model/definitions';
import { objectKey } from '../../model/EstateView';
import { groupKindOf, kindKey, type GroupKind } from '../../model/kinds';
import type { Reference } from '../../model/observation';
import { servedSchema, servedVersions } from '../../repository/servedSchema';
import {
  asMapping,
  asString,
  at,
  unique,
  type Mapping,
} from '../../util/json/values';
import type { RequestName } from '../naming';
import type { ApiPair } from '../sides';
import { changedDefaults } from './authorship';
import { compareSchemas } from './compareSchemas';
import {
  judgeRequest,
  type RequestOutcome,
  type SchemaChange,
} from './judgeRequest';

/** An API whose schema changes, and the outcome for each request that was checked. */
export interface CheckedApi extends ApiPair {
  after: ApiDefinition;
  /** The kind that users request comes first. */
  kinds: (GroupKind & { changes: SchemaChange[] })[];
  requests: Map<
    string,
    { request: RequestName; version: string; outcomes: RequestOutcome[] }
  >;
}

function changesTo(
  kind: string,
  before: ApiDefinition | undefined,
  after: ApiDefinition,
): SchemaChange[] {
  const known = before ?? after;
  const controllerFields = Object.keys(
    frameworkOf(known).addedFields?.(known, kind) ?? {},
  );
  return servedVersions(after, kind).flatMap(version => {
    const was = before && servedSchema(before, version, kind);
    const now = servedSchema(after, version, kind);
    if (!now || (before && !was)) return [];
    const differences = was ? compareSchemas(was, now) : [];
    return was && differences.length === 0
      ? []
      : {
          version,
          before: was,
          after: now,
          differences,
          defaults: new Map(was && changedDefaults(was, now)),
          controllerFields,
        };
  });
}

export function nameOf(object: Mapping): RequestName {
  const { name, generateName, namespace } = asMapping(object.metadata);
  return {
    name: String(name ?? generateName ?? ''),
    namespace: asString(namespace),
  };
}

export const versionOf = ({ apiVersion }: Mapping) =>
  String(apiVersion).split('/').at(-1) ?? '';

/**
 * The version that the author applied. Lists return one version for all objects, so this reads `managedFields`.
 * Controllers write the storage version, so any other is the author's.
 */
function appliedVersion(object: Mapping, definition: ApiDefinition): string {
  const written = (
    projectAppliedAt(at(object, 'metadata', 'managedFields')) ?? []
  ).filter(version => Object.hasOwn(definition.servedSchemas, version));
  return (
    written.find(version => version !== definition.version) ??
    written[0] ??
    versionOf(object)
  );
}

/** Checks requests as they arrive, against the schemas that change, and keeps only the outcomes. */
export class RequestChecker {
  readonly apis: CheckedApi[];
  readonly #byKind = new Map<string, CheckedApi>();

  constructor(pairs: ApiPair[]) {
    this.apis = pairs.flatMap(({ api, before, after }) => {
      if (!after) return [];
      const kinds = unique([after.kind, compositeOf(after).kind]).map(kind => ({
        group: after.group,
        kind,
        changes: changesTo(kind, before, after),
      }));
      return kinds.some(({ changes }) => changes.length > 0)
        ? { api, before, after, kinds, requests: new Map() }
        : [];
    });
    for (const api of this.apis)
      for (const kind of api.kinds) this.#byKind.set(kindKey(kind), api);
  }

  /** Checks an object from an estate or, with `source`, from a file. Checking it again replaces its outcome. */
  inspect(object: Mapping, source?: { file: string; line: number }): void {
    const type = groupKindOf(object);
    const api = this.#byKind.get(kindKey(type));
    // Without an old schema, there is no way to know that a file's request was ever valid.
    if (!api || (source && !api.before)) return;
    const request = { ...nameOf(object), ...source };
    const version = source
      ? versionOf(object)
      : appliedVersion(object, api.before ?? api.after);
    // Skip a claim's composite, which copies the claim, and objects being deleted, which will not be applied again.
    const isRequest =
      !at(object, 'metadata', 'deletionTimestamp') &&
      !(type.kind !== api.after.kind && at(object, 'spec', 'claimRef'));
    const change = api.kinds
      .find(({ kind }) => kind === type.kind)
      ?.changes.find(candidate => candidate.version === version);
    const reference: Reference = { ...type, ...request };
    api.requests.set(`${objectKey(reference)}${source?.file ?? ''}`, {
      request,
      version,
      outcomes:
        change && isRequest ? judgeRequest(object, change, !source) : [],
    });
  }
}
