import {
  compose,
  connection,
  creating,
  database,
  dataEstate,
  erroring,
  gatewayEstate,
  grafanaEstate,
  NOW,
  object,
  ready,
  repository,
  warningEvent,
} from 'api-readiness-test-support';
import fc from 'fast-check';
import { forbid, judge } from '../__testUtils__/judge';
import { createProjector } from '../estates/project';
import { assessEstate } from './assessEstate';
import { Assessor } from './Assessor';
import { planFor } from './planFor';

const drain = steps => {
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
  }
};
const keyOf = ({ kind, metadata }) =>
  `${kind}/${metadata.namespace}/${metadata.name}`;
const byId = instances =>
  Object.fromEntries(instances.map(instance => [instance.id, instance]));

/** An estate whose objects can be put and deleted, with an assessor that is told only of the changes. */
async function follow(objects) {
  const { platform, observation } = await judge(objects);
  const project = createProjector(planFor(platform));
  const world = new Map(objects.map(item => [keyOf(item), project(item)]));
  const seen = () => ({ ...observation, items: [...world.values()].flat() });
  const assessor = new Assessor('prod');
  function apply(steps, minutes = 0, isPartial = true) {
    const changes = steps.map(([item, exists]) => {
      const change = {
        before: world.get(keyOf(item)) ?? [],
        after: exists ? project(item) : [],
      };
      world.set(keyOf(item), change.after);
      return change;
    });
    assessor.receive({ observation: seen(), changes, isPartial });
    const input = {
      platform,
      now: new Date(NOW.getTime() + minutes * 60_000),
    };
    const previous = assessor.assessment && {
      assessment: assessor.assessment,
      instances: assessor.instances,
    };
    const assessment = drain(assessor.assess(input));
    return {
      assessment,
      ...assessor.takeChanges(),
      instances: assessor.instances,
      whole: () =>
        assessEstate({
          ...input,
          estate: 'prod',
          observation: seen(),
          previous,
        }),
    };
  }
  return { apply, first: apply([], 0, false) };
}

describe('Assessor', () => {
  const base = [
    ...grafanaEstate(),
    ...dataEstate('postgres-database'),
    ...gatewayEstate([]),
  ];

  it('gives, change by change, what judging everything gives', async () => {
    const trees = [ready(), creating(1)].flatMap(child =>
      ['a', 'b'].flatMap(name => [
        ...connection(`t/${name}`, { child, age: 5 }),
        ...database(`t/${name}`, { child }),
      ]),
    );
    const pool = [
      ...trees,
      ...trees
        .map(item => warningEvent(item, 'Trouble', 'Something is wrong'))
        .slice(-6),
      ...repository('t/a', 60),
      ...grafanaEstate('old').filter(({ kind }) =>
        /Function|Composit/.test(kind),
      ),
      ...gatewayEstate(['*/status']).slice(1),
    ];
    const batch = fc.array(
      fc.tuple(fc.constantFrom(...pool), fc.constantFrom(true, true, false)),
      { maxLength: 8 },
    );
    await fc.assert(
      fc.asyncProperty(
        fc.array(batch, { minLength: 12, maxLength: 12 }),
        async batches => {
          const { apply, first } = await follow([...base, ...trees]);
          const stored = byId(first.changed);
          batches.forEach((steps, index) => {
            const { assessment, instances, changed, removed, whole } = apply(
              steps,
              7 * (index >> 1),
            );
            Object.assign(stored, byId(changed));
            for (const { id } of removed) delete stored[id];
            const expected = whole();
            expect([assessment, byId(instances), stored]).toEqual([
              expected.assessment,
              byId(expected.instances),
              byId(expected.instances),
            ]);
          });
        },
      ),
      { seed: 1, numRuns: 25, endOnFailure: true },
    );
  }, 120_000);

  it('judges again, as time passes, only when a grace period ends', async () => {
    const { apply, first } = await follow([
      ...base,
      ...connection('t/a', { child: erroring('Refused: 403', 0), age: 0 }),
      ...database('t/a', { child: creating(0), age: 0 }),
    ]);
    let last = first.assessment;
    const judgedAt = [];
    for (let minutes = 1; minutes <= 40; minutes++) {
      const { assessment, whole } = apply([], minutes);
      expect(assessment).toEqual(whole().assessment);
      if (assessment.apis !== last.apis) judgedAt.push(minutes);
      last = assessment;
    }
    expect(judgedAt).toEqual([2, 30]);
  });

  it.each([true, false])(
    'sees an error that came and went between two assessments (partial: %s)',
    async isPartial => {
      const { apply } = await follow(base);
      const tree = connection('t/brief', {
        child: erroring('Gone in a moment'),
      });
      const { transientFailures, instances, removed } = apply(
        [true, false].flatMap(exists =>
          tree.toReversed().map(item => [item, exists]),
        ),
        0,
        isPartial,
      );
      expect([
        transientFailures.map(({ nodes }) => nodes.at(-1).message),
        instances,
        removed.map(({ name }) => name),
      ]).toEqual([['Gone in a moment'], [], ['brief']]);
    },
  );

  it('keeps each passing error once, however many pass', async () => {
    const trees = [...'abcdef'].map(name =>
      connection(`t/${name}`, { child: erroring('No') }),
    );
    const { apply } = await follow([...base, ...trees.flat()]);
    const tries = ['One', 'Two'];
    const { transientFailures } = apply(
      [...'abcdef'].flatMap(name =>
        tries.flatMap(text =>
          connection(`t/${name}`, { child: erroring(text) })
            .filter(({ kind }) => kind === 'ConnectionV0Alpha1')
            .map(item => [item, true]),
        ),
      ),
    );
    expect(transientFailures).toHaveLength(11);
  });

  it('drops the instances of an XRD that is deleted, though their kind is no longer read', async () => {
    const previous = await judge([...grafanaEstate(), ...connection('t/a')]);
    const { instances } = await judge([], {
      previous,
      change: forbid('platform.example.org', 'GrafanaProvisioningConnection'),
    });
    expect([previous.instances.length, instances]).toEqual([1, []]);
  });

  it('stops at the limits of a tree, and calls it unknown', async () => {
    const link = (name, children) =>
      compose(
        object(
          'platform.example.org/v1beta1',
          name === 0 ? 'GrafanaStack' : 'Part',
          `t/p${name}`,
          { conditions: ready() },
        ),
        children,
      );
    const deep = Array.from({ length: 40 }).reduce(
      (below, _, index) => link(39 - index, [below]),
      link(40, []),
    );
    const wide = link(
      0,
      Array.from({ length: 6000 }, (_, index) => link(index + 1, [])),
    );
    for (const [objects, size] of [
      [deep, 34],
      [wide, 5001],
    ]) {
      const [{ state, nodes }] = (await judge([...grafanaEstate(), ...objects]))
        .instances;
      expect([state, nodes.length, nodes.at(-1).summary]).toEqual([
        'unknown',
        size,
        expect.stringContaining('32 levels'),
      ]);
    }
  }, 60_000);
});
