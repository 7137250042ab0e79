import { useApi } from '@backstage/frontend-plugin-api';
import { catalogApiRef } from '@backstage/plugin-catalog-react';
import { ButtonLink } from '@backstage/ui';
import {
  ANNOTATION_REQUESTS,
  refusesRequests,
  type Api,
} from 'backstage-plugin-api-readiness-common/internal';
import useSWR from 'swr';
import common from '../common/common.module.css';

/** Shown only when the catalog has a template for the API. */
export function RequestButton({ api }: { api: Api }): JSX.Element | null {
  const catalog = useApi(catalogApiRef);
  const { data } = useSWR(
    ['api-readiness.template', api.id],
    () =>
      catalog.getEntities({
        filter: {
          kind: 'Template',
          [`metadata.annotations.${ANNOTATION_REQUESTS}`]: api.id,
        },
        fields: ['metadata.name', 'metadata.namespace'],
      }),
    { refreshInterval: latest => (latest?.items.length ? 0 : 15_000) },
  );
  const verdicts = Object.values(api.estates).map(estate => estate.verdict);
  if (!data?.items.length || verdicts.length === 0) return null;

  const { namespace = 'default', name } = data.items[0].metadata;
  const isOpen = !verdicts.every(refusesRequests);
  return (
    <div className={common.actions}>
      <ButtonLink
        href={`/create/templates/${namespace}/${name}`}
        variant={isOpen ? 'primary' : 'secondary'}
      >
        Request
      </ButtonLink>
      {!isOpen && (
        <span className={common.small}>
          No estate takes requests now, unless its owner overrides a block.
        </span>
      )}
    </div>
  );
}
