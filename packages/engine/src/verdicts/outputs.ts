// What a requester needs from a ready instance. A Secret is named, and never read.
import type {
  InstanceNode,
  InstanceOutputs,
} from 'backstage-plugin-api-readiness-common';
import type { OutputFields } from '../estates/plan';
import { compositeOf } from '../model/definitions';
import { objectKey, type EstateView } from '../model/EstateView';
import { isSameKind, SECRET } from '../model/kinds';
import type { Resource } from '../model/observation';
import { listedOutputs } from '../repository/register/outputs';
import type { PlatformApi } from '../repository/types';
import { uniqueBy } from '../util/json/values';

const MAX_FIELDS = 20;
const MAX_SECRETS = 5;
const STEP = /\[(\d+)\]|\['([^']+)'\]|\.((?:\\\.|[\w/-])+)/gy;

/** A JSONPath's steps. Undefined if it has a filter or a wildcard, as a column for a condition does. */
function stepsOf(jsonPath: string): string[] | undefined {
  const matches = [...jsonPath.matchAll(STEP)];
  return matches.map(([text]) => text).join('') === jsonPath
    ? matches.map(
        ([, index, quoted, plain]) =>
          index ?? quoted ?? plain.replaceAll('\\.', '.'),
      )
    : undefined;
}

/** The status fields that the owner lists, and then the printer columns. */
export function outputFieldsOf(api: PlatformApi): OutputFields[] {
  const listed = listedOutputs(api.settings).map(({ field, label }) => ({
    name: label,
    path: `.${field}`,
  }));
  const fields = [...listed, ...(api.definition?.columns ?? [])].flatMap(
    ({ name, path: jsonPath }) => {
      const path = stepsOf(jsonPath);
      // No value of a spec is kept, and its requester knows it anyway.
      return path && path[0] !== 'spec' && path[1] !== 'conditions'
        ? { name, path }
        : [];
    },
  );
  if (fields.length === 0) return [];
  return [
    {
      kinds: [{ group: api.group, kind: api.kind }, compositeOf(api)],
      fields: uniqueBy(fields, ({ path }) => path.join(' ')).slice(
        0,
        MAX_FIELDS,
      ),
    },
  ];
}

/** A Pod can mount only a Secret of its own namespace, so one in another is the platform's. */
function secretsOf(
  root: Resource,
  nodes: InstanceNode[],
  view: EstateView,
): InstanceOutputs['secrets'] {
  const named = nodes.flatMap(
    ({ group = '', kind, namespace = root.namespace, name }) => {
      if (isSameKind({ group, kind }, SECRET))
        return name ? { namespace, name } : [];
      const resource = view.resolve({ group, kind, namespace, name }, root);
      return resource?.secret
        ? {
            ...resource.secret,
            namespace: resource.secret.namespace ?? resource.namespace,
          }
        : [];
    },
  );
  const own = named.filter(
    ({ namespace }) => !root.namespace || namespace === root.namespace,
  );
  return uniqueBy(own, secret => objectKey({ ...SECRET, ...secret })).slice(
    0,
    root.secret ? 1 : MAX_SECRETS,
  );
}

export function outputsOf(
  root: Resource,
  nodes: InstanceNode[],
  view: EstateView,
): InstanceOutputs | undefined {
  const values = (root.outputs ?? []).map(({ name, text }) => ({ name, text }));
  const secrets = secretsOf(root, nodes, view);
  return values.length + secrets.length > 0 ? { values, secrets } : undefined;
}
