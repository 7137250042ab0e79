import { screen } from '@testing-library/react';
import {
  anApi,
  anEntity,
  readiness,
  refusal,
  renderWith,
} from '../../__testUtils__/render';
import { EntityCard } from '../EntityViews';

const instance = {
  api: 'buckets.example.org',
  estate: 'prod',
  namespace: 'shop',
  name: 'logs',
  state: 'failing',
  cause: 0,
  nodes: [
    {
      depth: 0,
      kind: 'Bucket',
      name: 'logs',
      state: 'error',
      summary: 'Not synced',
      message: 'No quota',
    },
  ],
  observedDefects: [],
  requestDefects: [],
};
const listing = (items, more = {}) => ({
  listInstances: async () => ({ items, ...more }),
});
const show = (client, annotation = 'prod/buckets.example.org/shop/logs') =>
  renderWith(
    <EntityCard />,
    { getApi: async () => anApi(), ...client },
    { entity: anEntity({ 'api-readiness/instance': annotation }) },
  );

describe('the instance card', () => {
  it.each([
    ['No quota', listing([instance])],
    [/the last known state/, listing([{ ...instance, stale: true }])],
    ['This instance no longer exists', listing([])],
    [
      /This instance may still exist/,
      {
        ...listing([]),
        getApi: async () =>
          anApi({ estates: { prod: readiness('unknown', { instances: {} }) } }),
      },
    ],
    [/do not have permission to see it/, listing([], { restricted: true })],
    [/errors are hidden from you/, { listInstances: refusal(403) }],
    ['Unknown API', { ...listing([]), getApi: refusal(404) }],
    ['Could not load this instance', { listInstances: refusal(500) }],
  ])('says %s', async (text, client) => {
    await show(client);
    expect(await screen.findByText(text)).toBeVisible();
  });

  it('asks for that instance alone, and shows that it is loading', async () => {
    const listInstances = jest.fn(() => new Promise(() => {}));
    await show({ listInstances }, 'prod/buckets.example.org/logs');
    expect(await screen.findByLabelText('Loading this instance')).toBeVisible();
    expect(listInstances).toHaveBeenCalledWith({
      estate: 'prod',
      api: 'buckets.example.org',
      namespace: '',
      name: 'logs',
    });
  });

  it("gives a ready instance's outputs, a snippet that quotes the Secret's name, and its revision", async () => {
    const outputs = {
      values: [{ name: 'Endpoint', text: 'db.example.org' }],
      secrets: [{ namespace: 'shop', name: 'no' }],
    };
    await show(
      listing([
        {
          ...instance,
          state: 'healthy',
          cause: undefined,
          outputs,
          composition: 'main',
          revision: 'main-1a',
          heldAt: 'main-1a',
        },
      ]),
    );
    expect(
      await screen.findByRole('group', { name: 'Outputs' }),
    ).toHaveTextContent(
      /Endpointdb.example.org.*Secretno in shop.*secretName: "no"/,
    );
    expect(screen.getByText(/^Composition/)).toHaveTextContent(
      'Composition main, held at revision main-1a',
    );
  });

  it('says how to write the annotation', async () => {
    await show({}, 'logs');
    expect(await screen.findByText(/Write it as/)).toBeVisible();
  });
});
