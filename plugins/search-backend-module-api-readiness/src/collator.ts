import { Readable } from 'node:stream';
import type { AuthService } from '@backstage/backend-plugin-api';
import type { CatalogService } from '@backstage/plugin-catalog-node';
import type {
  DocumentCollatorFactory,
  IndexableDocument,
} from '@backstage/plugin-search-common';
import {
  ANNOTATION_API,
  API_READINESS_PLUGIN_ID,
  apiReadinessReadPermission,
  type ApiReadinessClient,
} from 'backstage-plugin-api-readiness-common';
import { readAllPages } from 'backstage-plugin-api-readiness-common/internal';
import { apiDocument, decisionDocument, type EntityPaths } from './documents';

export interface Sources {
  auth: AuthService;
  catalog: Pick<CatalogService, 'getEntities'>;
  client: Pick<ApiReadinessClient, 'listInventoryApis' | 'listRecords'>;
}

async function entityPaths({ auth, catalog }: Sources): Promise<EntityPaths> {
  const { items } = await catalog.getEntities(
    {
      filter: { kind: 'API' },
      fields: ['metadata.name', 'metadata.namespace', 'metadata.annotations'],
    },
    { credentials: await auth.getOwnServiceCredentials() },
  );
  return new Map(
    items.flatMap(({ metadata: { name, namespace, annotations } }) => {
      const id = annotations?.[ANNOTATION_API];
      return id ? [[id, `/catalog/${namespace ?? 'default'}/api/${name}`]] : [];
    }),
  );
}

async function* collate(sources: Sources): AsyncGenerator<IndexableDocument> {
  const { auth, client } = sources;
  const token = await auth.getPluginRequestToken({
    onBehalfOf: await auth.getOwnServiceCredentials(),
    targetPluginId: API_READINESS_PLUGIN_ID,
  });
  const apis = await readAllPages(page =>
    client.listInventoryApis({ ...page, internal: 'hide' }, token),
  );
  const paths = await entityPaths(sources);
  // A record about several APIs is one result.
  const seen = new Set<string>();
  for (const api of apis) {
    yield apiDocument(api, paths);
    for (const { recordKey: key } of api.decisions) {
      if (seen.has(key)) continue;
      seen.add(key);
      const [record] = (await client.listRecords({ key }, token)).items;
      if (record) yield decisionDocument(record, api, paths);
    }
  }
}

/** The documents hold no details, so the permission to read verdicts and records covers all of them. */
export function createCollatorFactory(
  sources: Sources,
): DocumentCollatorFactory {
  return {
    type: 'api-readiness',
    visibilityPermission: apiReadinessReadPermission,
    getCollator: async () => Readable.from(collate(sources)),
  };
}
