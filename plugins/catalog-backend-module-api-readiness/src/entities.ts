import {
  ANNOTATION_LOCATION,
  ANNOTATION_ORIGIN_LOCATION,
  ANNOTATION_SOURCE_LOCATION,
  ANNOTATION_VIEW_URL,
  parseEntityRef,
  stringifyEntityRef,
  type ApiEntity,
  type EntityMeta,
  type ResourceEntity,
} from '@backstage/catalog-model';
import {
  ANNOTATION_API,
  ANNOTATION_ESTATE,
  API_TYPE_TAGS,
  nameWithKind,
  type InventoryApi,
  type Inventory,
} from 'backstage-plugin-api-readiness-common/internal';
import { stringify } from 'yaml';
import { entityName } from './names';
import { inertOpenApi, safeEntity } from './outsideText';

export interface EntityDefaults {
  namespace: string;
  owner: string;
}

export function managedBy(target: string): Record<string, string> {
  const location = `api-readiness:${target}`;
  return {
    [ANNOTATION_LOCATION]: location,
    [ANNOTATION_ORIGIN_LOCATION]: location,
  };
}

/** An OpenAPI document, so that any API viewer can draw the schema. */
function definitionOf({
  kind,
  group,
  version,
  description,
  schema,
}: InventoryApi): string {
  return stringify(
    inertOpenApi({
      openapi: '3.0.3',
      info: {
        title: `${kind} (${group})`,
        version: version ?? 'unknown',
        description,
      },
      paths: {},
      components: { schemas: { [kind]: schema ?? { type: 'object' } } },
    }),
    { aliasDuplicateObjects: false },
  );
}

/** What an API's entity and its template share. */
export function profileMetadata({
  description,
  tags,
  links,
}: InventoryApi): Pick<EntityMeta, 'description' | 'tags' | 'links'> {
  return { description, tags, links };
}

/** The catalog would look for a bare name in our entities' namespace. */
const systemRef = (system: string) =>
  stringifyEntityRef(
    parseEntityRef(system, {
      defaultKind: 'system',
      defaultNamespace: 'default',
    }),
  );

export function profileSpec({
  lifecycle,
  system,
  version = '',
}: InventoryApi): Pick<ApiEntity['spec'], 'lifecycle' | 'system'> {
  return {
    lifecycle:
      lifecycle ?? (/alpha/.test(version) ? 'experimental' : 'production'),
    system: system && systemRef(system),
  };
}

// No verdict is copied into an entity: the catalog would always be behind the card.

export function apiEntity(
  api: InventoryApi,
  { namespace, owner }: EntityDefaults,
): ApiEntity {
  const url = api.location?.url;
  return safeEntity({
    apiVersion: 'backstage.io/v1alpha1',
    kind: 'API',
    metadata: {
      name: entityName(api.id),
      namespace,
      title: nameWithKind(api),
      ...profileMetadata(api),
      tags: [
        ...new Set([
          API_TYPE_TAGS[api.type],
          ...(api.tags ?? []),
          ...(api.internal ? ['internal'] : []),
        ]),
      ],
      annotations: {
        ...managedBy(`apis/${api.id}`),
        [ANNOTATION_API]: api.id,
        ...(url && {
          [ANNOTATION_VIEW_URL]: url,
          [ANNOTATION_SOURCE_LOCATION]: `url:${url}`,
        }),
      },
    },
    spec: {
      type: 'openapi',
      ...profileSpec(api),
      owner: api.owner ?? owner,
      definition: definitionOf(api),
    },
  });
}

export function estateEntity(
  { name }: Inventory['estates'][number],
  { namespace, owner }: EntityDefaults,
): ResourceEntity {
  return {
    apiVersion: 'backstage.io/v1alpha1',
    kind: 'Resource',
    metadata: {
      name: entityName(name),
      namespace,
      title: name,
      description: 'A Kubernetes control plane that offers self-service APIs.',
      annotations: {
        ...managedBy(`estates/${encodeURIComponent(name)}`),
        [ANNOTATION_ESTATE]: name,
      },
    },
    spec: { type: 'estate', owner },
  };
}
