import {
  buildPlatform,
  createRedactor,
  loadSnapshot,
  planFor,
  readRepository,
} from 'api-readiness-engine';
import {
  CONNECTION_API,
  demoFiles,
  grafanaEstate,
  listOf,
  NOW,
  stopClock,
  suiteScratch,
} from 'api-readiness-test-support';
import fc from 'fast-check';
import { describeOnEachDatabase } from '../__testUtils__/databases';
import { failing, healthy, KIND, skip } from '../__testUtils__/Lab';
import { loadStatus } from '../__testUtils__/status';
import { openStores } from '../state/openStores';
import { ReadinessReader } from '../state/ReadinessReader';
import { EstateWriter } from './EstateWriter';

jest.setTimeout(180_000);

const scratch = suiteScratch();
const redact = createRedactor();
const STATES = [
  [...grafanaEstate(), ...healthy],
  [...grafanaEstate('old'), ...healthy],
  [...grafanaEstate('pinned', 'v2.15.0'), ...healthy],
  [...grafanaEstate(), ...healthy, ...failing('quota')],
  grafanaEstate(),
  [{ apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'default' } }],
];

const steps = fc.array(
  fc.record({
    // The clock may stand still, or be set back.
    minutes: fc.constantFrom(1, 0, 0.5, 10, -3),
    action: fc.constantFrom('read', 'read', 'read', 'outage', 'restart'),
    state: fc.nat(STATES.length - 1),
    fileAge: fc.constantFrom(0, 0.2, 60, -60),
    platform: fc.constantFrom(0, 0, 0, 1),
    write: fc.constantFrom('ok', 'ok', 'ok', 'refused', 'unacknowledged'),
  }),
  { minLength: 8, maxLength: 16 },
);

async function platformWith(entry: string) {
  const files = Object.entries(demoFiles()).map(([path, text]) => ({
    path,
    bytes: Buffer.from(text.replace(`- kind: ${KIND}\n`, `$&${entry}`)),
  }));
  const content = await readRepository('platform', files, redact);
  return buildPlatform([
    { name: 'platform', readAt: NOW.toISOString(), content },
  ]);
}

describeOnEachDatabase('an estate writer', open => {
  let platforms;
  let observations;
  beforeAll(async () => {
    platforms = [
      await platformWith(''),
      await platformWith('    unusable: Withdrawn.\n'),
    ];
    observations = await Promise.all(
      STATES.map(async objects => {
        const file = scratch.file('lab.json', listOf(objects));
        const plan = planFor(platforms[0]);
        return (await loadSnapshot(file, plan)).observation;
      }),
    );
  });
  afterEach(() => jest.useRealTimers());

  it('writes only what changed, and a reader keeps the rest', async () => {
    const knex = await open();
    const stores = await openStores({ getClient: async () => knex });
    let now = NOW.getTime();
    stores.clock.now = () => now;
    const lease = { estate: 'prod', holder: 'one' };
    await stores.leases.take(lease);
    let writer = await EstateWriter.open(lease, stores, 'live');
    const reader = new ReadinessReader(
      {
        estates: [{ name: 'prod' }],
        repositories: [],
        extensions: { recordSources: [] },
      },
      stores,
    );
    const queries = [];
    knex.on('query', query => queries.push(query));
    async function read(seconds, state, changes?) {
      now += seconds * 1000;
      queries.length = 0;
      const observedAt = new Date(now).toISOString();
      writer.receive({
        observation: {
          ...observations[state],
          observedAt,
          changedAt: undefined,
        },
        changes,
        isPartial: changes !== undefined,
      });
      await writer.writeDefinitionsAndRbac();
      await writer.writeAssessment({ platform: platforms[0] });
      const writes = queries.splice(0);
      const [{ assessment }] = (await reader.state()).statuses;
      return { writes, assessment, revision: await reader.revision() };
    }
    const verdictsIn = ({ writes }) =>
      writes
        .filter(({ sql }) => sql.startsWith('insert into assessment_rows'))
        .flatMap(({ bindings }) => bindings)
        .flatMap(text => /^{"api":"(.*?)"/.exec(text)?.[1] ?? []);

    const first = await read(0, 0);
    const unrelated = {
      before: [],
      after: [
        { type: 'warning', about: { group: '', kind: 'Pod', name: 'p' } },
      ],
    };
    const writes = [];
    for (let second = 0; second < 60; second++)
      writes.push(...(await read(1, 0, [unrelated])).writes);
    expect(writes.map(({ sql }) => sql)).toEqual(
      Array(3).fill(expect.stringMatching(/^update .revisions. set .seen_at/)),
    );
    const idle = await read(20, 0, []);
    expect(idle.writes).toHaveLength(1);
    expect(idle.revision).toBe(first.revision);
    expect(idle.assessment.apis).toBe(first.assessment.apis);
    expect(Date.parse(idle.assessment.observedAt)).toBe(now);

    writer = await EstateWriter.open(lease, stores, 'live');
    expect((await read(1, 0)).revision).toBe(first.revision);

    const changed = await read(1, 3);
    const { apis } = changed.assessment;
    expect(verdictsIn(first).length).toBeGreaterThan(3);
    expect(verdictsIn(changed)).toEqual([CONNECTION_API]);
    expect(
      Object.keys(apis).filter(id => apis[id] !== first.assessment.apis[id]),
    ).toEqual([CONNECTION_API]);
  });

  it('alters no proof and no ended span, whatever is read, lost or restarted', async () => {
    const knex = await open();
    const stores = await openStores({ getClient: async () => knex });
    stores.clock.now = () => Date.now();
    // The clock that is set back here is the wrong one, so history is not corrected to it.
    stores.clock.trusted = async () => Infinity;
    const save = stores.estates.save.bind(stores.estates);
    const seen = { proofs: 0, verdicts: new Set() };
    let runs = 0;

    async function run(script) {
      stopClock(NOW);
      const estate = `estate-${runs++}`;
      const lease = { estate, holder: 'one' };
      await stores.leases.take(lease);
      const openWriter = () => EstateWriter.open(lease, stores, 'snapshot');
      let writer = await openWriter();
      let kept = { proofs: [], ended: [] };

      async function perform({ action, state, fileAge, platform }) {
        if (action === 'restart') writer = await openWriter();
        else if (action === 'outage')
          await writer.writeError({ message: 'Gone.', next: 'Wait.' });
        else {
          const observedAt = new Date(
            Date.now() - fileAge * 60_000,
          ).toISOString();
          writer.receive({
            observation: { ...observations[state], observedAt },
          });
          await writer.writeDefinitionsAndRbac();
          await writer.writeAssessment({ platform: platforms[platform] });
        }
      }

      for (const step of script) {
        skip(step.minutes);
        const fault = new Error('The connection was lost');
        stores.estates.save = async (...args) => {
          if (step.write !== 'refused') await save(...args);
          if (step.write !== 'ok') throw fault;
        };
        await perform(step).catch(error => {
          if (error !== fault) throw error;
        });

        const proofs = await stores.history.proofs({ estate });
        const { items } = await stores.history.page(
          { column: 'estate', values: [estate] },
          { limit: 1000 },
        );
        const ended = items.filter(span => span.until);
        expect(proofs.slice(0, kept.proofs.length)).toEqual(kept.proofs);
        expect(ended).toEqual(expect.arrayContaining(kept.ended));
        kept = { proofs, ended };

        // Nor is any span hidden: each has a length, and ends where the next begins.
        const lane = items.filter(({ api }) => api === CONNECTION_API);
        expect(ended.filter(({ from, until }) => until <= from)).toEqual([]);
        expect(lane.map(({ until }) => until)).toEqual(
          lane.map((_, index) => lane[index - 1]?.from),
        );
        const { assessment, error } = await loadStatus(stores, estate);
        expect(lane[0]?.verdict).toBe(
          assessment &&
            (error ? 'unknown' : assessment.apis[CONNECTION_API].verdict),
        );
        seen.proofs = Math.max(seen.proofs, proofs.length);
        seen.verdicts.add(lane[0]?.verdict ?? 'unknown');
      }
    }

    await fc.assert(fc.asyncProperty(steps, run), { seed: 7, numRuns: 25 });
    // The sequences reached what they are meant to test.
    expect(seen.proofs).toBeGreaterThan(1);
    expect(seen.verdicts.size).toBe(6);
  });
});
