import { useApi } from '@backstage/frontend-plugin-api';
import {
  CATALOG_FILTER_EXISTS,
  catalogApiRef,
  useEntityRefLink,
} from '@backstage/plugin-catalog-react';
import {
  ANNOTATION_API,
  ANNOTATION_ESTATE,
} from 'backstage-plugin-api-readiness-common';
import useSWR from 'swr';
import { subjectOf, type Subject } from '../entity';

/**
 * Refresh rarely: the query is costly on a large fleet, and an API without an entity link falls back
 * to our own page.
 */
const refreshInterval = (found?: { items: unknown[] }) =>
  found?.items.length ? 10 * 60_000 : 60_000;

/** Finds the catalog page of an API or an estate. There is none without the catalog module or an annotation. */
export function useEntityLinks(): (subject: Subject) => string | undefined {
  const catalog = useApi(catalogApiRef);
  const linkTo = useEntityRefLink();
  const { data } = useSWR(
    'api-readiness.entities',
    () =>
      catalog.getEntities({
        filter: [
          {
            kind: 'API',
            [`metadata.annotations.${ANNOTATION_API}`]: CATALOG_FILTER_EXISTS,
          },
          {
            kind: 'Resource',
            [`metadata.annotations.${ANNOTATION_ESTATE}`]:
              CATALOG_FILTER_EXISTS,
          },
        ],
        fields: [
          'kind',
          'metadata.name',
          'metadata.namespace',
          'metadata.annotations',
        ],
      }),
    { refreshInterval },
  );
  const entities = new Map(
    data?.items.map(entity => [JSON.stringify(subjectOf(entity)), entity]),
  );
  return subject => {
    const entity = entities.get(JSON.stringify(subject));
    return entity && linkTo(entity);
  };
}
