import {
  ANNOTATION_LOCATION,
  parseEntityRef,
  type Entity,
} from '@backstage/catalog-model';
import type {
  CatalogService,
  CatalogServiceRequestOptions,
} from '@backstage/plugin-catalog-node';
import { managedBy } from './entities';

const ANNOTATIONS = managedBy('owners');

const SHAPES = new Map([
  ['group', { kind: 'Group', spec: { type: 'team', children: [] } }],
  ['user', { kind: 'User', spec: { memberOf: [] } }],
]);

/** An entity for each owner that no other source has put in the catalog. */
export async function placeholdersFor(
  owners: string[],
  catalog: Pick<CatalogService, 'getEntitiesByRefs'>,
  options: CatalogServiceRequestOptions,
): Promise<Entity[]> {
  const entityRefs = [...new Set(owners.map(ref => ref.toLowerCase()))];
  const { items } = await catalog.getEntitiesByRefs(
    { entityRefs, fields: ['metadata.name', 'metadata.annotations'] },
    options,
  );
  return entityRefs.flatMap((ref, index) => {
    const { kind, namespace, name } = parseEntityRef(ref);
    const shape = SHAPES.get(kind);
    const known = items[index];
    const isReal =
      known &&
      known.metadata.annotations?.[ANNOTATION_LOCATION] !==
        ANNOTATIONS[ANNOTATION_LOCATION];
    if (!shape || isReal) return [];
    return {
      apiVersion: 'backstage.io/v1alpha1',
      ...shape,
      metadata: {
        name,
        namespace,
        description:
          'A placeholder for an API owner that is named in Git, but is not in the catalog.',
        annotations: ANNOTATIONS,
      },
    };
  });
}
