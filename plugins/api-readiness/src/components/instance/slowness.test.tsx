import { screen } from '@testing-library/react';
import {
  anApi,
  anEntity,
  readiness,
  renderWith,
} from '../../__testUtils__/render';
import { Instances } from '../details/Instances';
import { EntityCard } from '../EntityViews';
import { MyRequestsPage } from '../tracking/MyRequestsPage';

const ago = (minutes: number) =>
  new Date(Date.now() - minutes * 60_000).toISOString();
const place = { api: 'buckets.example.org', estate: 'prod', kind: 'Bucket' };
const anInstance = (name: string, age: number, unreadyFor = age) => ({
  ...place,
  id: name,
  name,
  namespace: 'shop',
  state: 'progressing',
  createdAt: ago(age),
  nodes: [
    { depth: 0, kind: 'Bucket', state: 'not-ready', since: ago(unreadyFor) },
  ],
  observedDefects: [],
  requestDefects: [],
});
const record = { timeToReady: { samples: 30, p50: 240, p95: 600 } };
const client = {
  getApi: async () =>
    anApi({ estates: { prod: readiness('usable', { record }) } }),
  listInstances: async () => ({
    items: [
      anInstance('late', 11),
      anInstance('young', 9),
      anInstance('edited', 5000, 11),
    ],
  }),
  listRequests: async () => ({
    items: [11, 9].map(age => ({
      ...place,
      id: age,
      name: age > 10 ? 'late' : 'young',
      operation: 'create',
      stage: 'progressing',
      message: 'Applied.',
      requestedAt: ago(60),
      provisioningSince: ago(age),
    })),
  }),
};
const entity = anEntity({
  'api-readiness/instance': 'prod/buckets.example.org/shop/late',
});

it.each([
  ['the list', <Instances scope={{ api: place.api }} unread={[]} />],
  ["the instance's card", <EntityCard />],
  ['My requests', <MyRequestsPage />],
])('calls only a late new instance slow in %s', async (_, element) => {
  await renderWith(element, client, { entity });
  const row = (await screen.findByText('Slow')).closest('li, section');
  expect(row).toHaveTextContent(
    /Progressing.*Slow Usually ready in about 4 minutes on prod, and 95% within 10 minutes/,
  );
  expect(row).not.toHaveTextContent(/young|edited/);
});
