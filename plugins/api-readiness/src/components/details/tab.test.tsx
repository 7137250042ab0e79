import { screen, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { anApi, readiness, renderWith } from '../../__testUtils__/render';
import { Details } from './Details';

const API = 'buckets.example.org';
const page = (items: object[]) => ({ items, total: items.length });
const failing = (name: string, more = {}) => ({
  id: name,
  api: API,
  estate: 'prod',
  name,
  state: 'failing',
  cause: 0,
  nodes: [
    {
      depth: 0,
      kind: 'Bucket',
      state: 'error',
      summary: 'Synced=False (ReconcileError)',
      message: 'the disk is on fire',
    },
  ],
  observedDefects: [],
  requestDefects: [],
  ...more,
});
const diagnosis = { summary: 'The name is taken.', actor: 'requester' };
const INSTANCES = [failing('known', { diagnosis }), failing('odd')];

async function show(url: string) {
  const client = {
    getApi: async () =>
      anApi({
        summary: 'Blocked on prod and dr; usable on staging.',
        estates: {
          staging: readiness('usable'),
          prod: readiness('blocked'),
          dr: readiness('blocked'),
        },
      }),
    listIncidents: async () => page([{ id: 'i1', cause: 'A quota is full.' }]),
    listInstances: async ({ estate = 'prod', incident }) =>
      page(estate === 'prod' ? INSTANCES.slice(incident ? 1 : 0) : []),
    listLanes: jest.fn(async () => page([])),
    listEvidence: jest.fn(async () => page([])),
  };
  await renderWith(<Details subject={{ api: API }} />, client, { url });
  return client;
}
const panel = (name: string) => screen.getByRole('region', { name });
const rows = () => within(panel('Instances')).getAllByRole('listitem');

it('starts with the verdict, and then each failure with its cause and who acts', async () => {
  await show('/');
  await screen.findByText('known');
  expect(
    screen
      .getAllByRole('heading', { level: 3 })
      .slice(0, 2)
      .map(h => h.textContent),
  ).toEqual(['Verdict', 'Instances']);
  expect(within(panel('Verdict')).getByRole('listitem')).toHaveTextContent(
    'Blocked prod and dr: It is blocked.',
  );
  const [known, odd] = rows();
  expect(known).toHaveTextContent('The name is taken.Who acts: Requester');
  expect(odd).toHaveTextContent("the disk is on fireWho acts: The API's owner");
  expect(panel('Instances')).not.toHaveTextContent('Synced=False');
});

it("shows only an incident's instances from its link, says so, and offers all", async () => {
  await show('/?estate=prod&incident=i1');
  expect(
    (await screen.findByText('A quota is full.')).closest('[role=status]'),
  ).toHaveTextContent('Only the instances in one incident');
  expect(rows()).toHaveLength(1);
  await userEvent.click(screen.getByText('Show all instances'));
  await screen.findByText('known');
  expect(screen.queryByText(/one incident/)).toBeNull();
});

it('shows all instances from the link of an incident that has ended', async () => {
  await show('/?incident=old');
  await screen.findByText('known');
  expect(screen.getByText(/The linked incident has ended/)).toBeVisible();
});

it('limits every panel to the chosen estate', async () => {
  const { listLanes, listEvidence } = await show('/?estate=staging');
  expect(await screen.findByText('None on staging.')).toBeVisible();
  expect(panel('Verdict')).toHaveTextContent('staging: It is usable.');
  expect(panel('Verdict')).not.toHaveTextContent('It is blocked');
  expect(panel('Evidence')).toHaveTextContent('recorded on staging');
  for (const list of [listLanes, listEvidence])
    expect(list.mock.calls).toMatchObject([[{ api: API, estate: 'staging' }]]);
});
