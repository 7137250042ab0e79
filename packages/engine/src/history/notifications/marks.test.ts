import { erroring, NOW } from 'api-readiness-test-support';
import { judge } from '../../__testUtils__/judge';
import {
  composition,
  kiosk,
  kioskXrd,
  render,
} from '../../__testUtils__/kiosk';
import { buildQueue } from '../reviews/queue';
import { planNotices } from './notices';
import { signalsOf } from './signals';

const failing = ['a', 'b'].map(name => kiosk(name, erroring('it is shut')));
const MARK =
  'defects: [{ id: unusable-kiosk-prod, title: Moving, apis: [Kiosk], effect: blocks, estates: [prod] }]';

async function contextOf(instances, defects = '') {
  const { platform, assessment } = await judge(
    [...render, kioskXrd(), composition('kiosk'), kiosk('well'), ...instances],
    {
      files: {
        'api-readiness.yaml': `apis: [{ kind: Kiosk, group: fair.example.org, owner: fair }]\n${defects}`,
      },
    },
  );
  const statuses = [{ name: 'prod', source: 'snapshot', assessment }];
  return { platform, statuses, reviews: new Map(), proofs: [], now: NOW };
}

/** The titles that are sent in each context, an hour apart. */
function titlesSent(contexts) {
  const memory = new Map();
  return contexts.map((context, hour) =>
    planNotices(signalsOf(context, '/'), memory, hour * 3_600_000, 0).flatMap(
      ({ signal, told, isDue }) => {
        memory.set(signal.key, told);
        return isDue ? signal.news.title : [];
      },
    ),
  );
}

it('tells that a block has ended, though an incident still degrades the API', async () => {
  const [open, marked] = [
    await contextOf(failing),
    await contextOf(failing, MARK),
  ];
  expect(titlesSent([open, marked, open, open])).toEqual([
    ['2 instances of Kiosk are failing on prod'],
    ['Kiosk is blocked on prod'],
    ['Kiosk is no longer blocked on prod'],
    [],
  ]);
});

it('asks for no review of a mark, as it does of a defect', async () => {
  const reasonsFor = async (defects: string) =>
    buildQueue(await contextOf([], defects))[0].reasons;
  expect(await reasonsFor(MARK)).toEqual([]);
  expect(await reasonsFor(MARK.replace('unusable-', ''))).toContain(
    'never-reviewed',
  );
});
