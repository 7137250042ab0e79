import { useApi } from '@backstage/frontend-plugin-api';
import { parseYaml } from 'backstage-plugin-api-readiness-common/internal';
import { useSearchParams } from 'react-router-dom';
import useSWRImmutable from 'swr/immutable';
import { apiReadinessApiRef } from '../../api';
import { valuesOf, type Values } from './values';

/** The form's URL holds only the example's id, because a manifest can be too long for a URL. */
export const EXAMPLE_PARAMETER = 'example';

interface ExampleState {
  isLoading: boolean;
  /** The URL names an example that is gone, or that could not be loaded. */
  isMissing: boolean;
  /** Without its name and namespace, which the requester must choose. */
  request?: Values;
}

/** The example that the page's URL asks the form to start from, if any. */
export function useExample(api: string, estate: string): ExampleState {
  const client = useApi(apiReadinessApiRef);
  const id = useSearchParams()[0].get(EXAMPLE_PARAMETER);
  const { data, isLoading } = useSWRImmutable(
    id && ['api-readiness.examples', api, estate],
    async () => (await client.getReference(api, estate)).examples,
    { shouldRetryOnError: false },
  );
  const example = data?.find(candidate => candidate.id === id);
  if (!example) return { isLoading, isMissing: Boolean(id) && !isLoading };
  const request = valuesOf(parseYaml(example.manifest).documents[0]?.value);
  const { name, generateName, namespace, ...metadata } = valuesOf(
    request.metadata,
  );
  return { isLoading, isMissing: false, request: { ...request, metadata } };
}
