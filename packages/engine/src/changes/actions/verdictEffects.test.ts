import {
  connection,
  CONNECTION_API,
  demoEstates,
  demoFiles,
  erroring,
  grafanaEstate,
  NOW,
  ready,
} from 'api-readiness-test-support';
import {
  ownerActionSchema,
  type OwnerAction,
} from 'backstage-plugin-api-readiness-common/internal';
import { planOn, REGISTER } from '../../__testUtils__/actions';
import { demoWith, forbid, judge, readingOf } from '../../__testUtils__/judge';
import {
  composition,
  kiosk,
  kioskXrd,
  render,
} from '../../__testUtils__/kiosk';
import { nextProofs } from '../../history/evidence/proofs';
import { definitionsIn } from '../../verdicts/assessEstate';
import { affectedApis, verdictEffects } from './verdictEffects';

/** Previews an action from what is stored, and checks that against a full judgement after the merge. */
async function foretold(
  objects,
  files,
  action: OwnerAction,
  change = undefined,
) {
  const was = await judge(objects, { files, change });
  const { location, edit } = planOn(
    [await readingOf(files)],
    action,
    nextProofs('prod', [], was.platform.apis, was.assessment),
  );
  const merged = { ...files, [location.path]: edit(files[location.path]) };
  const is = await judge(objects, { files: merged, change, previous: was });
  expect(is.platform.registerMistakes).toEqual([]);
  const sides = { before: was.platform, after: is.platform };
  const stored = JSON.stringify({
    name: 'prod',
    assessment: was.assessment,
    definitions: definitionsIn(was.observation),
    unhealthy: was.instances.filter(({ state }) => state !== 'healthy'),
  });
  const { verdicts, notChecked } = verdictEffects(
    sides,
    affectedApis(sides),
    JSON.parse(stored),
    { now: NOW, causes: [] },
  );
  const [from, to] = [was, is].map(({ assessment }) => assessment.apis);
  const real = Object.keys({ ...from, ...to })
    .filter(id => from[id]?.verdict !== to[id]?.verdict)
    .map(id => [
      id,
      from[id]?.verdict,
      to[id]?.verdict,
      to[id]?.reason ?? 'It would be set aside.',
    ]);
  expect(
    verdicts.map(one => [one.api, one.from, one.to, one.reason]).sort(),
  ).toEqual(notChecked.length > 0 ? [] : real.sort());
  return [
    ...verdicts.map(one => `${one.kind} ${one.from} ${one.to}`).sort(),
    ...notChecked.map(({ reason }) => reason),
  ];
}

const record = (apis: string[], fields: object): OwnerAction => ({
  type: 'record-defect',
  from: {},
  defect: { id: 'new', title: 'It fails', effect: 'notice', apis, ...fields },
});

describe("on the demo's estates, a preview agrees with a full judgement", () => {
  it.each(Object.entries(demoEstates()))(
    'for every kind of action, on %s',
    async (_, objects) => {
      const files = demoFiles();
      const { platform, assessment, instances } = await judge(objects);
      const pin = platform.pins.find(({ name }) => name === 'function-grafana');
      const [task] = platform.records;
      const ofDefect = { api: CONNECTION_API, defect: 'key-by-reference' };
      const ofRecord = { api: CONNECTION_API, recordKey: task.key };
      const proven = platform.apis
        .filter(({ id }) => assessment.apis[id].instances.healthy)
        .flatMap(({ id, knowledge }) =>
          knowledge.openCriteria
            .filter(one => one.provable)
            .map(({ recordKey, number }) => ({
              type: 'tick-criterion',
              api: id,
              recordKey,
              criterion: number,
            })),
        );
      const actions = [
        ...proven,
        ...platform.apis.flatMap(({ id }) => [
          { type: 'mark-unusable', api: id, reason: 'No' },
          record([id], { effect: 'degrades' }),
        ]),
        ...instances
          .filter(({ state }) => state === 'failing')
          .map(({ api, nodes, cause }) =>
            record([api], {
              signature: (nodes[cause].message ?? nodes[cause].summary).slice(
                0,
                30,
              ),
            }),
          ),
        { type: 'lift-unusable', ...ofDefect },
        { type: 'change-defect', ...ofDefect, effect: 'notice' },
        {
          type: 'set-fixed-in',
          ...ofDefect,
          package: pin.name,
          image: pin.image,
        },
        { type: 'set-upstream', ...ofDefect, status: 'filed' },
        { type: 'settle-caution', ...ofRecord, text: 'Do not', settled: true },
        { type: 'set-link', ...ofRecord, linked: false },
        { type: 'set-aside', api: CONNECTION_API, setAside: true },
      ];
      const changes = [];
      for (const action of actions)
        changes.push(...(await foretold(objects, files, action)));
      expect(changes.length).toBeGreaterThan(2);
      expect(changes.filter(change => change.includes(':'))).toEqual([]);
      expect(
        ownerActionSchema.options
          .map(({ shape }) => shape.type.value)
          .filter(type => !actions.some(one => one.type === type)),
      ).toEqual(proven.length > 0 ? [] : ['tick-criterion']);
    },
    60_000,
  );

  it('for the pin that has the fix', async () => {
    const files = demoWith(
      REGISTER,
      /- sha256:\w+\n\s+- sha256:\w+/,
      `- sha256:${'0'.repeat(64)}`,
    );
    const pin = (await judge([])).platform.pins.find(
      ({ name }) => name === 'function-grafana',
    );
    expect(
      await foretold(
        [...grafanaEstate('pinned'), ...connection('team/c')],
        files,
        {
          type: 'set-fixed-in',
          api: CONNECTION_API,
          defect: 'key-by-reference',
          package: pin.name,
          image: pin.image,
        },
      ),
    ).toEqual(['GrafanaProvisioningConnection blocked usable']);
  });
});

describe('a preview', () => {
  const api = 'kiosks.fair.example.org';
  const renamed = (item, name: string) =>
    JSON.parse(
      JSON.stringify(item)
        .replaceAll('Kiosk', name)
        .replaceAll('kiosk', name.toLowerCase()),
    );
  const composing = (name: string, kind: string) => {
    const [xrd, own] = renamed([kioskXrd(), composition('kiosk')], name);
    own.spec.pipeline[0].input = {
      resources: [{ base: { apiVersion: 'fair.example.org/v1', kind } }],
    };
    return [xrd, own];
  };
  const base = [...render, kioskXrd(), composition('kiosk')];
  const failing = ['a', 'b'].map(name =>
    kiosk(name, erroring('the gate is shut')),
  );
  const register = (text = '') => ({
    'kiosk.json': JSON.stringify(kioskXrd()),
    [REGISTER]: `version: 1\n${text}\n`,
  });
  const defect = (fields: string) =>
    register(`defects: [{ id: d, title: D, apis: [Kiosk], ${fields} }]`);
  const mark = { type: 'mark-unusable', api, reason: 'No' };
  const lift = { type: 'lift-unusable', api, defect: 'd' };

  it.each([
    [
      'a mark spreads to the APIs that compose it',
      [...composing('Booth', 'Kiosk'), ...composing('Hall', 'Booth')],
      register(),
      mark,
      [
        'Booth unproven blocked',
        'Hall unproven blocked',
        'Kiosk unproven blocked',
      ],
    ],
    [
      'a lift frees them',
      composing('Booth', 'Kiosk'),
      defect('effect: blocks'),
      lift,
      ['Booth blocked unproven', 'Kiosk blocked unproven'],
    ],
    [
      'a mark for another estate changes nothing',
      [],
      register(),
      { ...mark, estates: ['dev'] },
      [],
    ],
    [
      "a notice's signature ends a common cause",
      failing,
      register(),
      record([api], { signature: 'gate … shut' }),
      ['Kiosk blocked degraded'],
    ],
    [
      'its removal brings the cause back',
      failing,
      defect('effect: notice, signature: gate'),
      lift,
      ['Kiosk degraded blocked'],
    ],
    [
      'a later end date revives a defect',
      [kiosk('a', ready())],
      defect("effect: blocks, until: '2020-01-01'"),
      { type: 'change-defect', api, defect: 'd', until: null },
      ['Kiosk usable blocked'],
    ],
    [
      'a `when` rule decides no verdict',
      [kiosk('a')],
      defect("effect: notice, when: 'true'"),
      { type: 'change-defect', api, defect: 'd', effect: 'blocks' },
      [],
    ],
    [
      'an API that is brought back has no verdict yet',
      [],
      register('setAside: [Kiosk]'),
      { type: 'set-aside', api, setAside: false },
      ['Kiosk: The portal has not judged it here yet.'],
    ],
  ])('knows that %s', async (_, objects, files, action, changes) => {
    expect(await foretold([...base, ...objects], files, action)).toEqual(
      changes,
    );
  });

  it('does not take a definition that is brought back to be installed', async () => {
    const files = {
      ...register('setAside: [Booth]'),
      'booth.json': JSON.stringify(renamed(kioskXrd(), 'Booth')),
    };
    expect(
      await foretold(base, files, {
        type: 'set-aside',
        api: 'booths.fair.example.org',
        setAside: false,
      }),
    ).toEqual(['Booth undefined not-installed']);
  });

  it('claims no recovery on evidence that cannot be read', async () => {
    const files = register(
      'defects: [{ id: d, title: D, apis: [Kiosk], effect: blocks }, { id: e, title: E, apis: [Kiosk], effect: notice, signature: x1 }]',
    );
    expect(
      await foretold([...base, failing[0]], files, lift, forbid('', 'Event')),
    ).toEqual(['Kiosk: Some of its evidence cannot be read.']);
  });
});
