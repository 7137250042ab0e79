import { screen, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { buildOverview } from 'backstage-plugin-api-readiness-common/internal';
import {
  anApi,
  anEstate,
  readiness,
  renderWith,
} from '../../__testUtils__/render';
import { PlatformPage } from './PlatformPage';

const apis = [
  anApi(),
  anApi({
    id: 'queues.example.org',
    kind: 'Queue',
    estates: { prod: readiness('blocked') },
  }),
];

const FOUND = {
  BUCK: [apis[0]],
  'Git Sync': [
    {
      ...apis[1],
      match: { type: 'record', id: 'T-1', text: 'Git Sync is refused' },
    },
  ],
};

function show({
  url = '/',
  items = apis,
  estates = [anEstate()],
  platform = {},
} = {}) {
  const client = {
    getOverview: async query =>
      buildOverview(
        {
          apis: items,
          found: query.q ? (FOUND[query.q] ?? []) : items,
          estates,
          platform: { repositories: [], pins: [], problems: [], ...platform },
          incidents: [],
          readinessOf: (api, estate) => api.estates[estate],
        },
        query,
      ),
  };
  return renderWith(<PlatformPage />, client, { url });
}

const kinds = async () =>
  within(await screen.findByRole('table', { name: 'APIs by estate' }))
    .getAllByRole('rowheader')
    .map(cell => cell.textContent);

describe('the platform tab', () => {
  it('asks one route for what it shows, and for more rows when told to', async () => {
    const many = Array.from({ length: 60 }, (_, index) =>
      anApi({ id: `k${index}`, kind: `K${index}` }),
    );
    const getOverview = jest.fn(async query =>
      buildOverview(
        {
          apis: many,
          found: many,
          estates: [anEstate()],
          platform: { repositories: [], pins: [], problems: [] },
          incidents: [],
          readinessOf: (api, estate) => api.estates[estate],
        },
        query,
      ),
    );
    await renderWith(<PlatformPage />, { getOverview }, { url: '/?q=k' });
    await userEvent.click(await screen.findByText('Show more (10 left)'));
    expect(await screen.findByText('K59')).toBeVisible();
    expect(getOverview.mock.calls).toEqual([
      [{ q: 'k' }],
      [{ q: 'k', pages: 2 }],
    ]);
  });

  it.each([
    ['/', ['Bucket', 'Queue']],
    ['/?verdict=blocked', ['Queue']],
    ['/?q=BUCK', ['Bucket']],
    ['/?q=Git+Sync', ['QueueFound in record T-1: Git Sync is refused']],
  ])('at %s lists %j', async (url, expected) => {
    await show({ url });
    expect(await kinds()).toEqual(expected);
  });

  it.each([
    ['estate', 'Estate'],
    ['owner', 'Owner'],
    ['verdict', 'Verdict'],
  ])(
    'says that the %s of an old link is gone, and shows all',
    async (name, label) => {
      await show({ url: `/?${name}=gone` });
      expect(
        await screen.findByText(`${label}: "gone" is not known`),
      ).toBeVisible();
      expect(screen.getByRole('row', { name: /^Queue/ })).toHaveTextContent(
        'Blocked',
      );
      await userEvent.click(screen.getByRole('button', { name: 'Dismiss' }));
      expect(screen.queryByText(/is not known/)).toBeNull();
    },
  );

  it('gives the group of a kind that is in two', async () => {
    await show({ items: [anApi({ label: 'Bucket (example.org)' })] });
    expect(await kinds()).toEqual(['Bucket (example.org)']);
  });

  it('has a named mark for each of many estates, and counts them in words', async () => {
    const names = Array.from({ length: 8 }, (_, index) => `e${index}`);
    const fn = {
      kind: 'Function',
      name: 'fn',
      pinned: 'x:v2',
      running: 'x:v2',
      state: 'current',
    };
    await show({
      items: [
        anApi({
          estates: Object.fromEntries(
            names.map(name => [
              name,
              readiness(name === 'e7' ? 'blocked' : 'usable'),
            ]),
          ),
        }),
      ],
      estates: names.map(name =>
        anEstate({
          name,
          packages: [fn],
          error:
            name === 'e0'
              ? { message: 'It is down.', next: 'Admin: look.' }
              : undefined,
        }),
      ),
    });
    expect(await kinds()).toEqual(['Bucket1 blocked, 7 usable']);
    expect(screen.getByTitle('Blocked on e7. It is blocked.')).toContainElement(
      screen.getByRole('img', { name: 'Blocked' }),
    );
    expect(screen.getByText('1 unknown, 7 current')).toBeVisible();
  });

  it('offers a way out of filters that match nothing', async () => {
    await show({ url: '/?q=zebra' });
    await userEvent.click(
      await screen.findByRole('button', { name: 'Clear the filters' }),
    );
    expect(await kinds()).toHaveLength(2);
  });

  it('shows a dead source with its cause, its last packages, and the problems in files', async () => {
    await show({
      estates: [
        anEstate({
          error: { message: 'It is down.', next: 'Admin: look.' },
          packages: [
            {
              kind: 'Function',
              name: 'fn',
              pinned: 'x:v2',
              running: 'x:v1',
              state: 'drifted',
            },
          ],
        }),
      ],
      platform: {
        repositories: [
          {
            name: 'platform',
            readAt: new Date().toISOString(),
            register: 'last-good',
          },
        ],
        pins: [{ kind: 'Function', name: 'fn', image: 'x:v2' }],
        problems: [
          {
            repository: 'platform',
            path: 'a.yaml',
            line: 3,
            message: 'Not valid YAML.',
          },
        ],
      },
    });
    expect(
      await screen.findByRole('table', { name: /Packages/ }),
    ).toHaveTextContent(/prod \(as last seen\).*v2.*Drifted.*v1/);
    for (const text of [
      'It is down.',
      'a.yaml:3',
      /last valid version is used/,
    ])
      expect(screen.getByText(text)).toBeVisible();
  });

  it("shows a pin's way across the estates", async () => {
    const flux = { tool: 'Flux', kind: 'Kustomization', name: 'packages' };
    const since = '2020-03-15T12:00:00Z';
    const source = { kind: 'GitRepository', name: 'platform' };
    const ways = {
      done: { state: 'current', running: 'x:v2', runningSince: since },
      rolling: { delivery: { ...flux, state: 'under-way', message: 'Busy' } },
      failing: {
        delivery: {
          ...flux,
          state: 'failing',
          cause: source,
          since,
          message: 'no such <b>branch</b>',
        },
      },
      waiting: {
        delivery: {
          ...flux,
          state: 'waiting-on-dependency',
          cause: { ...flux, name: 'base' },
        },
      },
      held: { delivery: { ...flux, state: 'held', revision: 'v7' } },
      applied: { delivery: { ...flux, state: 'applied' } },
    };
    const fn = { kind: 'Function', name: 'fn' };
    const drifted = { pinned: 'x:v2', running: 'x:v1', state: 'drifted' };
    await show({
      estates: Object.entries(ways).map(([name, way]) =>
        anEstate({
          name,
          packages: [{ ...fn, ...drifted, mergedAt: since, ...way }],
        }),
      ),
      platform: { pins: [{ ...fn, image: 'x:v2' }] },
    });
    const table = await screen.findByRole('table', { name: /Packages/ });
    await userEvent.click(within(table).getByText('Versions'));
    expect(
      within(table)
        .getAllByRole('definition')
        .map(cell => cell.textContent.replace(/Mar \d+, 2020/, 'DAY')),
    ).toEqual([
      'v2Merged DAY',
      'Currentv2Running since DAY',
      'Under wayv1Flux Kustomization packages is under way.',
      'Stuckv1Flux GitRepository platform has been failing since DAY.no such <b>branch</b>',
      'Stuckv1Flux Kustomization packages is waiting on Kustomization base.',
      'Stuckv1Flux Kustomization packages is held at an older revision (v7).',
      'Driftedv1Flux Kustomization packages is up to date with its source.',
    ]);
  });

  it("labels a dependency's range, and a function that its project embeds", async () => {
    const aws = { kind: 'Provider', name: 'aws' };
    const range = 'x/aws:>=v2.3.0';
    const estate = (name: string, version: string, state: string) =>
      anEstate({
        name,
        packages: [
          { ...aws, pinned: range, running: `x/aws:${version}`, state },
          {
            kind: 'Function',
            name: 'render',
            pinned: null,
            running: 'x/render:v1',
            state: 'unverifiable',
            embeddedIn: 'network',
          },
        ],
      });
    await show({
      estates: [
        estate('prod', 'v2.0.0', 'drifted'),
        estate('lab', 'v2.4.0', 'current'),
      ],
      platform: {
        pins: ['network', 'network', 'cluster'].map(dependencyOf => ({
          ...aws,
          image: range,
          dependencyOf,
        })),
      },
    });
    expect(
      within(await screen.findByRole('table', { name: /Packages/ }))
        .getAllByRole('cell')
        .map(cell => cell.textContent),
    ).toEqual([
      '>=v2.3.0Required by network and cluster',
      'Out of rangev2.0.0',
      'In rangev2.4.0',
      'Built with network',
      'Embeddedv1',
      'Embeddedv1',
    ]);
  });

  it('lists what is set aside, telling each reason once', async () => {
    const setAside = ['Issuer', 'Order'].map(kind => ({
      id: kind,
      kind,
      group: 'certs.io',
      reason: 'It is vendored.',
    }));
    await show({ platform: { setAside } });
    await userEvent.click(await screen.findByText('2 definitions'));
    expect(screen.getByText('It is vendored.').closest('li')).toHaveTextContent(
      'certs.io: Issuer, Order',
    );
  });

  it('says what to do when nothing is configured', async () => {
    await show({ items: [], estates: [] });
    expect(
      await screen.findByText(/Add repositories and estates/),
    ).toBeVisible();
  });
});

describe('an old snapshot', () => {
  const observedAt = new Date(Date.now() - 40.5 * 86_400_000).toISOString();
  const old = anEstate({ source: 'snapshot', observedAt });

  it('has its age in the table, and is not green', async () => {
    await show({ estates: [old] });
    const cell = await screen.findByTitle('It is usable.');
    expect(cell).toHaveTextContent('Usableas of 40 days ago');
    expect(cell.querySelector('[data-tone]')).toHaveAttribute(
      'data-tone',
      'unknown',
    );
  });

  it('has a mark of its own among many estates', async () => {
    const estates = [old, ...[...'abcde'].map(name => anEstate({ name }))];
    const cells = estates.map(({ name }) => [name, readiness('usable')]);
    await show({
      estates,
      items: [anApi({ estates: Object.fromEntries(cells) })],
    });
    expect(
      await screen.findByRole('img', { name: 'Usable 40 days ago' }),
    ).toHaveAttribute('data-tone', 'unknown');
    expect(screen.getByText('1 usable 40 days ago, 5 usable')).toBeVisible();
  });
});
