import { act, screen, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { buildOverview } from 'backstage-plugin-api-readiness-common/internal';
import { Route, Routes, useNavigate } from 'react-router-dom';
import {
  anApi,
  anEstate,
  readiness,
  renderWith,
} from '../../__testUtils__/render';
import { Page } from '../Page';

const on = (...verdicts: string[]) =>
  Object.fromEntries(
    ['prod', 'lab', 'edge'].map((name, index) => [
      name,
      readiness(verdicts[index] ?? 'not-installed'),
    ]),
  );

const APIS = [
  anApi({
    title: 'Object storage',
    description: 'A private bucket.',
    tags: ['s3'],
    estates: on('degraded', 'usable', 'usable'),
  }),
  anApi({ id: 'queues', kind: 'Queue', estates: on('blocked') }),
  anApi({ id: 'vpcs', kind: 'Vpc', internal: true, estates: on('usable') }),
];

function Back() {
  const navigate = useNavigate();
  return <button onClick={() => navigate(-1)}>Back</button>;
}

function show({
  url = '/',
  apis = APIS,
  incidents = [],
  wait = async (_query): Promise<unknown> => undefined,
} = {}) {
  const client = {
    async getOverview(query) {
      await wait(query);
      return buildOverview(
        {
          apis,
          found: query.q
            ? apis.toReversed().filter(({ id }) => query.q !== `not ${id}`)
            : apis,
          estates: ['prod', 'lab', 'edge'].map(name => anEstate({ name })),
          platform: { repositories: [], pins: [], problems: [] },
          incidents,
          readinessOf: (api, estate) => api.estates[estate],
        },
        query,
      );
    },
    getApi: async id => apis.find(api => api.id === id),
    listInstances: async () => ({ items: [] }),
  };
  return renderWith(
    <>
      <Back />
      <Routes>
        <Route path="/*" element={<Page />} />
      </Routes>
    </>,
    client,
    { url },
  );
}

const rows = async () =>
  [...(await screen.findByLabelText('APIs', { selector: 'ul' })).children].map(
    row => row.textContent,
  );

describe('the first screen', () => {
  it('says what each API gives and where it can be requested, without internal ones', async () => {
    await show();
    expect(await rows()).toEqual([
      'Object storage BucketA private bucket.s3Usable on lab and edgeDegraded on prod',
      'QueueCannot be requested nowBlocked on prod',
    ]);
    expect(screen.queryByRole('table')).toBeNull();
  });

  it("keeps the search's order, and answers for one estate", async () => {
    await show({ url: '/?q=any&estate=lab' });
    expect(await rows()).toEqual([
      'QueueCannot be requested nowNot installed on lab',
      expect.stringMatching(/s3Usable on lab$/),
    ]);
  });

  it('says in one line whether an incident would fail a new request', async () => {
    const incident = (estate: string, ...apis: string[]) => ({
      id: estate + apis,
      estate,
      apis,
    });
    await show({
      incidents: [
        incident('lab', APIS[0].id),
        incident('prod', 'vpcs'),
        incident('prod', APIS[0].id, 'queues', 'vpcs'),
      ],
    });
    expect(
      within(await screen.findByRole('list', { name: 'Incidents' }))
        .getAllByRole('listitem')
        .map(line => line.textContent),
    ).toEqual([
      'Incident on prod: new requests for Queue would fail; those for Bucket may fail.',
      'Incident on lab: new requests for Bucket should still work.',
    ]);
  });

  it('leaves out an incident of APIs that the search did not find', async () => {
    await show({
      url: '/?q=not+queues',
      incidents: [{ id: 'i', estate: 'prod', apis: ['queues'] }],
    });
    expect(await rows()).toHaveLength(1);
    expect(screen.queryByText(/Incident/)).toBeNull();
  });

  it('has the same rows after Show more, an API and Back', async () => {
    await show({
      apis: Array.from({ length: 60 }, (_, index) =>
        anApi({ id: `k${index}`, kind: `K${index}` }),
      ),
    });
    await userEvent.click(await screen.findByText('Show more (10 left)'));
    await userEvent.click(await screen.findByText('K59'));
    expect(await screen.findByText('Can I use it?')).toBeVisible();
    await userEvent.click(screen.getByText('Back'));
    expect(await rows()).toHaveLength(60);
  }, 30_000);

  it.each(['/', '/platform'])(
    'at %s marks the old rows until a slow search answers',
    async url => {
      const slow = Promise.withResolvers();
      await show({ url, wait: async ({ q }) => q && slow.promise });
      const results = (await screen.findByText('Queue')).closest('[aria-busy]');
      await userEvent.type(screen.getByRole('searchbox'), 'x');
      expect(await screen.findByText('Loading…')).toBeVisible();
      expect(results).toHaveAttribute('aria-busy', 'true');
      await act(async () => slow.resolve(undefined));
      expect(results).toHaveAttribute('aria-busy', 'false');
      expect(screen.getByRole('searchbox')).toHaveFocus();
    },
  );

  it("sends a link with the table's filters to the platform tab, which has internal APIs", async () => {
    await show({ url: '/?verdict=usable' });
    expect(
      await screen.findByRole('rowheader', { name: 'Vpc Internal' }),
    ).toBeVisible();
    expect(screen.queryByText('Queue')).toBeNull();
  });

  it('shows an API that the catalog does not have, with where its owner came from', async () => {
    const ownerSource = {
      from: 'codeowners',
      repository: 'r',
      path: 'CODEOWNERS',
      line: 3,
      written: '@acme/data',
    } as const;
    await show({
      url: '/?showApi=buckets.example.org',
      apis: [anApi({ owner: 'group:default/data', ownerSource })],
    });
    expect(
      await screen.findByRole('region', { name: 'Owner' }),
    ).toHaveTextContent('data, from CODEOWNERS:3, which names @acme/data');
  });
});
