import { readFileSync } from 'node:fs';
import path from 'node:path';
import {
  compose,
  condition,
  creating,
  demoFiles,
  erroring,
  grafanaEstate,
  object,
  plantedKey,
  ready,
  warningEvent,
} from 'api-readiness-test-support';
import { parse } from 'yaml';
import { judge, platformOf } from '../../__testUtils__/judge';
import { createProjector } from '../../estates/project';
import { readNodeStatus } from './nodeStatus';

const project = createProjector({ crds: [], rules: [] });
const fixtures = parse(
  readFileSync(path.join(__dirname, 'rows/fixtures.yaml'), 'utf8'),
);

function objectOf({ of = 'example.org/v1 Thing', spec, status, conditions }) {
  const [apiVersion, kind] = of.split(' ');
  return object(apiVersion, kind, 'team/x', {
    spec,
    status,
    conditions: conditions?.map(text => {
      const [, type, value, reason, message] =
        /^(.+?)=(\w+) ?(\w*)(?:: (.*))?$/.exec(text)!;
      return condition(type, value, reason, { message });
    }),
  });
}

describe.each(Object.keys(fixtures))('the health of %s kinds', section => {
  it.each(fixtures[section].map(fixture => [JSON.stringify(fixture), fixture]))(
    '%s',
    (_, fixture) => {
      const { state, message = '' } = readNodeStatus(
        project(objectOf(fixture))[0],
        true,
      );
      expect([state, message]).toEqual([
        fixture.is,
        expect.stringContaining(fixture.says ?? ''),
      ]);
    },
  );
});

describe('what is kept for health', () => {
  it('is nothing of a wrapped Secret', () => {
    const manifest = {
      apiVersion: 'v1',
      kind: 'Secret',
      data: { a: 'cGxhaW4=' },
      status: { error: 'plain' },
    };
    const wrapper = object('kubernetes.crossplane.io/v1alpha2', 'Object', 'o', {
      status: { atProvider: { manifest } },
    });
    expect(JSON.stringify(project(wrapper))).not.toMatch(/cGxhaW4|plain/);
  });

  it('is redacted and capped', () => {
    const [{ phase }] = project(
      objectOf({
        status: { error: `${plantedKey().pem} ${'word '.repeat(9000)}` },
      }),
    );
    expect(phase.message).not.toContain('BEGIN');
    expect(phase.message.length).toBeLessThan(8100);
  });
});

const thing = (options, name = 't') =>
  object('cloud.example.org/v1', 'Thing', `team/${name}`, options);
const stackWith = (...children) => [
  ...grafanaEstate(),
  ...compose(
    object('platform.example.org/v1beta1', 'GrafanaStack', 'team/s', {
      conditions: ready(),
    }),
    children.map(child => [child]),
  ),
];
const registered = entries => ({
  ...demoFiles(),
  'api-readiness.yaml': JSON.stringify({ version: 1, ...entries }),
});
const ruled = rule =>
  registered({
    health: [{ apiVersion: 'cloud.example.org/v1', kind: 'Thing', ...rule }],
  });

describe("the register's health rule", () => {
  const files = ruled({
    current: 'status.lamp >= spec.lamps',
    failed: 'status.lamp == 9',
    inProgress: 'has(status.warming)',
  });

  it.each([
    [{ lamp: 1 }, 'ready'],
    [{ lamp: 1, phase: 'Failed' }, 'ready'],
    [{ lamp: 9 }, 'error'],
    [{ lamp: 9, warming: true }, 'not-ready'],
    [{ lamp: 0 }, 'not-ready'],
    [undefined, 'not-ready'],
    [{ lamp: 'on' }, 'unknown'],
  ])('judges %j as %s', async (status, state) => {
    const { instances } = await judge(
      stackWith(thing({ spec: { lamps: 1 }, status })),
      { files },
    );
    expect(instances[0].nodes[1].state).toBe(state);
  });

  it.each([9, 1])('checks the generation before lamp %i', async lamp => {
    const edited = thing({
      metadata: { generation: 2 },
      spec: { lamps: 1 },
      status: { observedGeneration: 1, lamp },
    });
    const { instances } = await judge(stackWith(edited), { files });
    expect(instances[0].nodes[1].state).toBe('silent');
  });

  it('is asked for, by kind, when nothing else can tell', async () => {
    const { cell } = await judge(stackWith(thing({ status: { lamp: 1 } })));
    expect(cell('GrafanaStack')).toMatchObject({
      verdict: 'unproven',
      reason: 'No rule says when Thing objects are healthy.',
      next: expect.stringContaining(
        'health: [{ apiVersion: cloud.example.org/v1, kind: Thing, current:',
      ),
    });
  });

  it('does not take the outcome of an earlier rule for its own', async () => {
    const objects = stackWith(
      thing({ spec: { lamps: 1 }, status: { lamp: 1 } }),
    );
    const { observation } = await judge(objects, { files });
    const { cell } = await judge([], {
      files: ruled({ current: 'status.lamp == 2' }),
      change: () => observation,
    });
    expect(cell('GrafanaStack').instances.unknown).toBe(1);
    expect(
      cell('GrafanaStack').findings.map(({ message }) => message),
    ).toContain(
      'Thing objects were not judged by the register. The snapshot was taken without its rule.',
    );
  });

  it.each([
    [
      { current: 'status.lamp ==' },
      'health[0].current is not a valid CEL condition',
    ],
    [{ current: 'self.status.lamp == 1' }, 'It has no "self"'],
    [{ current: 'stauts.lamp == 1' }, 'Write "status"'],
    [{ current: 'true', apiVersion: 'cloud.example.org' }, 'group/version'],
    [{ current: 'true', apiVersion: 'v1', kind: 'Secret' }, 'never read'],
  ])('is refused as %j', async (rule, mistake) => {
    expect(
      (await platformOf(ruled(rule))).registerMistakes[0].message,
    ).toContain(mistake);
  });
});

describe('a tree', () => {
  const waiting = erroring(
    'cannot resolve references: referenced field was empty',
  );

  it.each([[erroring('no room')], [creating()]])(
    'blames the sibling that another waits for',
    async conditions => {
      const { instances } = await judge(
        stackWith(
          thing({ conditions: waiting }, 'a'),
          thing({ conditions }, 'b'),
        ),
      );
      expect(instances[0].nodes[instances[0].cause].name).toBe('b');
    },
  );

  it("adds an event's words to a generic error", async () => {
    const child = thing({
      conditions: erroring('could not get data from provider'),
    });
    const { cell } = await judge([
      ...stackWith(child),
      warningEvent(child, 'Failed', 'key "a" is disabled'),
    ]);
    const { details } = cell('GrafanaStack').findings.find(
      ({ code }) => code === 'instances-failing',
    );
    expect(details[0].error).toBe(
      'could not get data from provider\nkey "a" is disabled',
    );
  });

  it.each([
    ['GrafanaStack', 'failing'],
    ['Thing.other.example.org', 'failing'],
    ['Thing.cloud.example.org', 'healthy'],
  ])('that is expected to have a %s is %s', async (expected, state) => {
    const files = registered({
      apis: [{ kind: 'GrafanaStack', expects: [expected] }],
    });
    const { instances } = await judge(
      stackWith(thing({ conditions: ready() })),
      { files },
    );
    expect(instances[0].state).toBe(state);
  });
});
