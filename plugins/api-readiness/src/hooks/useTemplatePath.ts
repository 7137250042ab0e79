import { useApi } from '@backstage/frontend-plugin-api';
import { catalogApiRef } from '@backstage/plugin-catalog-react';
import useSWR from 'swr';

/** The page of the template that has this annotation, once the catalog has one. */
export function useTemplatePath(
  annotation: string,
  value: string,
): string | undefined {
  const catalog = useApi(catalogApiRef);
  const { data } = useSWR(
    ['api-readiness.template', annotation, value],
    () =>
      catalog.getEntities({
        filter: {
          kind: 'Template',
          [`metadata.annotations.${annotation}`]: value,
        },
        fields: ['metadata.name', 'metadata.namespace'],
      }),
    { refreshInterval: latest => (latest?.items.length ? 0 : 15_000) },
  );
  if (!data?.items.length) return undefined;
  const { namespace = 'default', name } = data.items[0].metadata;
  return `/create/templates/${namespace}/${name}`;
}
