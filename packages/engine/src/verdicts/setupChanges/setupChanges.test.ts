import {
  DAY,
  demoEstates,
  grafanaEstate,
  grafanaFunction,
  minutesAgo,
  REPOSITORY_API,
  runningPackage,
  webServiceApi,
  withNextRevision,
} from 'api-readiness-test-support';
import { describeChange } from 'backstage-plugin-api-readiness-common/internal';
import { forbid, judge } from '../../__testUtils__/judge';
import { assessEstate } from '../assessEstate';
import { recentChanges } from './knownParts';

const ago = minutes => new Date(minutesAgo(minutes)).toISOString();
const COMPOSITION = 'grafana-repository';
const XRD = ['apiextensions.crossplane.io', 'CompositeResourceDefinition'];

/** Reads each state in turn, at the given number of minutes ago, through JSON as after a restart. */
async function read(...states) {
  let judged;
  for (const [age, objects, change = seen => seen] of states)
    judged = await judge(objects, {
      previous: judged && JSON.parse(JSON.stringify(judged)),
      change: seen => change({ ...seen, observedAt: ago(age) }),
    });
  return judged;
}

const changesIn = ({ assessment }) =>
  recentChanges(assessment).map(({ change }) =>
    [describeChange(change), change.at, change.after].filter(Boolean),
  );

/** Edits the `spec` of the matching objects, as the API server stores it. */
const edited = (objects, isTarget, edit) =>
  structuredClone(objects).map(item => {
    if (!isTarget(item)) return item;
    edit(item.spec);
    item.metadata.generation++;
    return item;
  });

const withNewField = objects =>
  edited(
    objects,
    ({ metadata }) => metadata.name === REPOSITORY_API,
    ({ versions: [{ schema }] }) => {
      schema.openAPIV3Schema.properties.spec.properties.tier = {
        type: 'string',
      };
    },
  );

describe('a change', () => {
  const first = grafanaEstate();
  const second = withNextRevision(first, COMPOSITION, 30);
  const revised = (from, to) =>
    `Composition ${COMPOSITION} changed from revision ${from} to ${to}`;

  it('is not marked for a first reading, a restart or an upgrade', async () => {
    const estate = [...first, ...webServiceApi()];
    const previous = await read([20, estate], [10, estate]);
    expect(changesIn(previous)).toEqual([]);
    for (const part of Object.values(previous.assessment.parts))
      if (part.source) part.version = 'hashed in another way';
    expect(changesIn(await judge(estate, { previous }))).toEqual([]);
    delete previous.assessment.parts;
    expect(changesIn(await judge(estate, { previous }))).toEqual([]);
  });

  it('of a Composition is dated by its revision, once, however late it is read', async () => {
    const third = withNextRevision(second, COMPOSITION, 20);
    const both = [
      [revised(1, 2), ago(30)],
      [revised(2, 3), ago(20)],
    ];
    expect(changesIn(await read([0, third]))).toEqual(both);
    expect(changesIn(await read([60, first], [5, third], [0, third]))).toEqual(
      both,
    );
  });

  it('back to an old revision is dated only by the readings around it', async () => {
    const renumber = (objects, from, to) =>
      edited(
        objects,
        ({ metadata, spec }) =>
          metadata.name.startsWith(COMPOSITION) && spec.revision === from,
        spec => Object.assign(spec, { revision: to }),
      );
    const back = renumber(second, 1, 3);
    const forth = renumber(back, 2, 4);
    expect(changesIn(await read([25, second], [9, back], [5, forth]))).toEqual([
      [revised(1, 2), ago(30)],
      [revised(2, 3), ago(9), ago(25)],
      [revised(3, 4), ago(5), ago(9)],
    ]);
    expect(changesIn(await read([0, forth]))).toEqual([]);
  });

  it('of a package is dated by its revision, unless it is a rollback', async () => {
    const running = active => [
      ...first.filter(({ kind }) => !kind.startsWith('Provider')),
      ...[
        ['v1', DAY],
        ['v2', 30],
      ].flatMap(([tag, age]) => {
        const [owner, revision] = runningPackage(
          'Provider',
          'provider-grafana',
          `example.org/provider-grafana:${tag}`,
        );
        revision.metadata.creationTimestamp = ago(age);
        if (tag === active) return [owner, revision];
        revision.spec.desiredState = 'Inactive';
        return revision;
      }),
    ];
    const [v1, v2] = [running('v1'), running('v2')];
    const changed = 'Package provider-grafana changed from';
    expect(changesIn(await read([20, v2], [9, v1], [5, v2]))).toEqual([
      [`${changed} v1 to v2`, ago(30)],
      [`${changed} v2 to v1`, ago(9), ago(20)],
      [`${changed} v1 to v2`, ago(5), ago(9)],
    ]);
    expect(changesIn(await read([0, v1]))).toEqual([]);
  });

  it('of a schema happened after its definition was last readable', async () => {
    const unread = first.filter(({ kind }) => kind !== XRD[1]);
    const judged = await read(
      [30, first],
      [20, unread, forbid(...XRD)],
      [15, unread, forbid(...XRD)],
      [10, withNewField(first)],
    );
    expect(changesIn(judged)).toEqual([
      ['The schema of GrafanaProvisioningRepository changed', ago(10), ago(30)],
    ]);
  });

  it("of a graph's resources is not one of its schema", async () => {
    const after = edited(
      webServiceApi(),
      ({ kind }) => kind === 'ResourceGraphDefinition',
      ({ resources }) => (resources[0].template.metadata.labels = { a: 'b' }),
    );
    expect(changesIn(await read([9, webServiceApi()], [5, after]))).toEqual([
      ['The resources of web-service changed', ago(5), ago(9)],
    ]);
  });

  it('of a pin is dated by its merge, for the APIs that need the package', async () => {
    const { platform, observation } = await judge(first);
    const pin = platform.pins.find(({ name }) => name === 'function-grafana');
    const changes = [
      { image: pin.image, mergedAt: '2026-09-22T16:45:00.000Z' },
      { image: grafanaFunction('older'), mergedAt: '2026-07-06T09:30:00.000Z' },
    ];
    const { assessment } = assessEstate({
      estate: 'prod',
      platform: { ...platform, pinHistories: [{ pin, changes }] },
      observation,
      now: new Date(),
    });
    const [only, ...others] = recentChanges(assessment);
    expect(others).toEqual([]);
    expect(only.change).toMatchObject({
      type: 'pin',
      from: changes[1].image,
      to: pin.image,
      at: changes[0].mergedAt,
    });
    expect(only.apis()).toContain(REPOSITORY_API);
    expect(only.apis()).not.toContain('postgresdatabases.platform.example.org');
  });
});

describe("an incident's suspects", () => {
  // Its incident began 90 minutes ago, 7 minutes after a Composition's second revision.
  const estate = demoEstates()['prod-us'];
  const suspectsIn = ({ assessment }) =>
    assessment.incidents[0].suspects.map(({ name, at }) => [name, at]);

  it('are the changes to its APIs in the hour before, the nearest first', async () => {
    const objects = [
      ['grafana-stack', 151],
      ['grafana-stack', 149],
      ['grafana-stack', 91],
      ['grafana-stack', 89],
      ['postgres-database', 92],
    ].reduce((all, next) => withNextRevision(all, ...next), estate);
    expect(suspectsIn(await read([0, objects]))).toEqual([
      ['grafana-stack', ago(91)],
      [COMPOSITION, ago(97)],
      ['grafana-stack', ago(149)],
    ]);
  });

  it.each([
    ['before it began', 95, 93, 2],
    ['as it began', 91, 90, 2],
    ['perhaps after it began', 95, 60, 1],
    ['perhaps long before', 600, 93, 1],
  ])('weigh a change that was seen %s', async (_, before, seen, count) => {
    const judged = await read([before, estate], [seen, withNewField(estate)]);
    expect(suspectsIn(judged)).toHaveLength(count);
  });

  it('stay for as long as it lasts', async () => {
    const previous = await judge(estate);
    const later = await judge(estate, { previous, minutesLater: 8 * DAY });
    expect(changesIn(later)).toEqual([]);
    expect(suspectsIn(later)).toEqual([[COMPOSITION, ago(97)]]);
  });
});
