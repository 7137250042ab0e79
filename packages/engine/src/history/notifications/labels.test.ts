import { NOW } from 'api-readiness-test-support';
import { xrd } from '../../__testUtils__/definitions';
import { platformOf } from '../../__testUtils__/judge';
import { reportEstate } from '../../verdicts/report';
import { buildQueue } from '../reviews/queue';
import { signalsOf } from './signals';

const LABEL = 'Bucket (a.example.org)';
const blocked = {
  verdict: 'blocked',
  reason: 'No.',
  findings: [],
  instances: {},
};

async function shownWith(more = {}) {
  const platform = await platformOf({
    'a.yaml': xrd('Bucket', 'a.example.org'),
    'api-readiness.yaml': `
apis: [{ kind: Bucket, group: a.example.org, owner: team }]
narrowings: [{ id: n, title: Narrow, apis: [Bucket.a.example.org] }]`,
    ...more,
  });
  const assessment = {
    apis: { 'buckets.a.example.org': blocked },
    verdictBases: {},
    incidents: [],
  };
  const statuses = [{ name: 'prod', source: 'snapshot', assessment }];
  const context = {
    platform,
    statuses,
    reviews: new Map(),
    proofs: [],
    now: NOW,
  };
  return {
    estate: reportEstate(statuses[0], platform),
    item: buildQueue(context)[0],
    signals: signalsOf(context, '/'),
  };
}

it('names the group once a kind is in two, and changes no key or hash', async () => {
  const alone = await shownWith();
  const both = await shownWith({ 'b.yaml': xrd('Bucket', 'b.example.org') });
  expect([alone, both].map(({ signals }) => signals[0].news.title)).toEqual([
    'Bucket is blocked on prod',
    `${LABEL} is blocked on prod`,
  ]);
  expect([both.estate.apis[0].label, both.item.apis[0].label]).toEqual([
    LABEL,
    LABEL,
  ]);

  const stored = ({ item, signals }) => [
    item.id,
    item.contentHash,
    signals.map(({ key, state }) => [key, state]),
  ];
  expect(stored(both)).toEqual(stored(alone));
});
