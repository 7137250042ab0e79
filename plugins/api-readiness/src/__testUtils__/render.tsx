import { renderInTestApp } from '@backstage/frontend-test-utils';
import {
  catalogApiRef,
  EntityProvider,
  entityRouteRef,
} from '@backstage/plugin-catalog-react';
import { act } from '@testing-library/react';
import { SWRConfig } from 'swr';
import { apiReadinessApiRef } from '../api';

const observedAt = () => new Date().toISOString();

const none = async () => ({ items: [], total: 0 });

export const readiness = (verdict: string, more = {}) => ({
  verdict,
  reason: `It is ${verdict}.`,
  findings: [],
  instances: { healthy: 0 },
  observedAt: observedAt(),
  ...more,
});

export const anApi = (more = {}) => ({
  id: 'buckets.example.org',
  kind: 'Bucket',
  group: 'example.org',
  type: 'xrd',
  summary: 'Usable on prod.',
  warnings: [],
  estates: { prod: readiness('usable') },
  packages: [],
  criteria: { done: 0, total: 0 },
  openCriteria: [],
  decisions: [],
  defects: [],
  narrowings: [],
  records: [],
  ...more,
});

export const anEstate = (more = {}) => ({
  name: 'prod',
  source: 'live',
  observedAt: observedAt(),
  packages: [],
  apis: [],
  ...more,
});

export const refusal = (statusCode: number) => () =>
  Promise.reject(
    Object.assign(new Error(`Failed with ${statusCode}`), { statusCode }),
  );

export const anEntity = (
  annotations: object = { 'api-readiness/api': 'buckets.example.org' },
) => ({
  apiVersion: 'backstage.io/v1alpha1',
  kind: 'API',
  metadata: { name: 'buckets', annotations },
});

/** Each render has its own SWR cache, so that tests do not share responses. */
export const Isolated = ({ entity = anEntity(), children }) => (
  <SWRConfig value={{ provider: () => new Map(), dedupingInterval: 0 }}>
    <EntityProvider entity={entity}>{children}</EntityProvider>
  </SWRConfig>
);

export async function renderWith(
  element: JSX.Element,
  client: object,
  { url = '/', entity = anEntity(), apis = [] } = {},
) {
  const result = renderInTestApp(
    <Isolated entity={entity}>{element}</Isolated>,
    {
      apis: [
        [
          apiReadinessApiRef,
          {
            getOwnerActions: async () => ({ mayActOn: [], pending: [] }),
            getWatches: async () => ({ enabled: false, estates: [] }),
            listLanes: none,
            listEvidence: none,
            listEstates: none,
            ...client,
          },
        ],
        ...new Map([
          [catalogApiRef, { getEntities: async () => ({ items: [] }) }],
          ...apis,
        ]),
      ],
      mountedRoutes: { '/catalog/:namespace/:kind/:name': entityRouteRef },
      initialRouteEntries: [url],
    },
  );
  // Waits for the first responses.
  await act(async () => {});
  return result;
}
