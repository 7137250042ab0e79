import {
  connection,
  demoFiles,
  grafanaEstate,
  NOW,
} from 'api-readiness-test-support';
import { judge, platformOf, readingOf } from '../__testUtils__/judge';
import { compareOnEstate } from '../changes/compareOnEstate';
import { buildPlatform } from '../repository/buildPlatform';
import { withUnknownEstates } from '../repository/limitedDefects';
import { unfixedDefects } from '../requests/readiness';
import { buildQueue } from '../history/reviews/queue';
import { atOnce } from '../util/runtime/timeSlices';
import { Assessor } from './Assessor';

const KIND = 'GrafanaProvisioningConnection';
const working = [...grafanaEstate('pinned'), ...connection('team/c')];
const withDefect = (more: string) => ({
  ...demoFiles(),
  'api-readiness.yaml': `defects:\n  - { id: d, title: The key expired, apis: [${KIND}], effect: blocks, ${more} }\n`,
});
const LAST_MOMENT = new Date('2030-03-04T23:59:59.999Z');
const NEXT_DAY = new Date('2030-03-05T00:00:00Z');

describe('a defect that is limited', () => {
  it.each([
    ['estates: [prod]', 'blocked'],
    ['estates: [lab, PROD]', 'blocked'],
    ['estates: [lab]', 'usable'],
    ['until: 2020-01-01', 'usable'],
    ['until: 1 January 2020', 'usable'],
    ['until: 4.3.2030', 'blocked'],
  ])('by %s leaves prod %s', async (limit, verdict) => {
    const { cell } = await judge(working, { files: withDefect(limit) });
    expect(cell(KIND).verdict).toBe(verdict);
  });

  it.each(['estates: []', 'until: soon', 'until: 03/04/2030'])(
    'by %s is a mistake',
    async limit => {
      expect(
        (await platformOf(withDefect(limit))).registerMistakes,
      ).toHaveLength(1);
    },
  );

  it('ends at midnight with no other change, and is then in the queue', async () => {
    const { platform, observation, api } = await judge(working, {
      files: withDefect('until: 2030-03-04'),
    });
    const { id } = api(KIND);
    const assessor = new Assessor('prod');
    assessor.receive({ observation });
    const stateAt = (now: Date) => [
      atOnce(assessor.assess({ platform, now })).apis[id].verdict,
      unfixedDefects(
        platform.apis.find(one => one.id === id)!,
        { name: 'prod', source: 'live' },
        now,
      ).length,
      buildQueue({
        platform,
        now,
        statuses: [],
        reviews: new Map(),
        proofs: [],
      })
        .find(item => item.id === 'defect:d')
        ?.reasons.includes('run-out'),
    ];
    expect(stateAt(LAST_MOMENT)).toEqual(['blocked', 1, false]);
    expect(stateAt(NEXT_DAY)).toEqual(['usable', 0, true]);
  });

  it('reports a name that no estate has, in the file and on the API', async () => {
    const readings = [await readingOf(withDefect('estates: [stagng, Prod]'))];
    const { problems, apis } = withUnknownEstates(
      buildPlatform(readings),
      readings,
      ['prod', 'staging'],
    );
    const message = expect.stringMatching(/"stagng".*Did you mean "staging"/);
    expect(problems).toMatchObject([{ line: 2, message }]);
    expect(apis.find(({ kind }) => kind === KIND)?.doubts).toMatchObject([
      { message },
    ]);
  });

  it('is compared on its own estates, and is not checked without one', async () => {
    const { platform: before, observation } = await judge(working, {
      files: withDefect('until: 2020-01-01'),
    });
    const codesOn = async (name?: string, from = before) =>
      compareOnEstate({
        before: from,
        after: await platformOf(withDefect('estates: [prod]')),
        now: NOW,
        estate: name ? { name, observation } : undefined,
      }).map(({ code }) => code);
    expect(await codesOn('prod')).toEqual(['becomes-blocked']);
    expect(await codesOn('lab')).toEqual([]);
    const everywhere = await platformOf(withDefect('vendor: Grafana'));
    expect(await codesOn(undefined, everywhere)).toEqual([
      'not-checked',
      'not-checked',
    ]);
  });
});
