import { catalogApiRef, entityRouteRef } from '@backstage/plugin-catalog-react';
import { renderInTestApp, TestApiProvider } from '@backstage/test-utils';
import { screen } from '@testing-library/react';
import { buildOverview } from 'backstage-plugin-api-readiness-common/internal';
import { Route, Routes } from 'react-router-dom';
import {
  apiReadinessApiRef,
  ApiReadinessPage,
  EntityApiReadinessCard,
  EntityApiReadinessContent,
  EntityApiReferenceContent,
} from '.';
import { anApi, Isolated } from './__testUtils__/render';

const empty = async () => ({ items: [] });
const client = {
  getApi: async () => anApi(),
  getWatches: async () => ({ enabled: false, estates: [] }),
  getReference: async () => ({
    estates: [],
    rules: [],
    notes: [],
    fields: [],
    examples: [],
  }),
  getOverview: async query =>
    buildOverview(
      {
        apis: [anApi()],
        found: [anApi()],
        estates: [],
        platform: { repositories: [], pins: [], problems: [] },
        incidents: [],
        readinessOf: (api, estate) => api.estates[estate],
      },
      query,
    ),
  getOwnerActions: async () => ({ mayActOn: [], pending: [] }),
  listEstates: empty,
  listInstances: empty,
  listLanes: empty,
  listEvidence: empty,
  getPlatform: async () => ({ repositories: [], pins: [], problems: [] }),
};

describe('in an app on @backstage/core-plugin-api', () => {
  it.each([
    [EntityApiReadinessCard, 'Use it on prod'],
    [EntityApiReadinessContent, 'There are no instances.'],
    [EntityApiReferenceContent, 'No field matches.'],
    [ApiReadinessPage, 'Bucket'],
  ])(
    'extension %# renders',
    async (Extension, text) => {
      await renderInTestApp(
        <TestApiProvider
          apis={[
            [apiReadinessApiRef, client],
            [catalogApiRef, { getEntities: empty }],
          ]}
        >
          <Isolated>
            <Routes>
              <Route path="/" element={<Extension />} />
            </Routes>
          </Isolated>
        </TestApiProvider>,
        {
          mountedRoutes: {
            '/catalog/:namespace/:kind/:name': entityRouteRef,
          },
        },
      );
      expect(
        await screen.findByText(text, {}, { timeout: 30_000 }),
      ).toBeVisible();
    },
    60_000,
  );
});
