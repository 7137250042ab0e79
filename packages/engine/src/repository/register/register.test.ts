import { demoFiles } from 'api-readiness-test-support';
import { demoWith, platformOf, readingOf } from '../../__testUtils__/judge';
import { buildPlatform } from '../buildPlatform';
import { draftRegister } from '../draftRegister';

const REGISTER = 'api-readiness.yaml';
const lineWith = (text: string) =>
  demoFiles()
    [REGISTER].split('\n')
    .findIndex(line => line.includes(text)) + 1;

describe('the register', () => {
  it('has nothing wrong in the demo', async () => {
    expect((await platformOf(demoFiles())).problems).toEqual([]);
  });

  it.each([
    [
      'fixedIn:',
      'fixedin:',
      /Unknown key "fixedin" in defects\[0\]. Did you mean "fixedIn"/,
    ],
    ['effect: blocks', 'efect: blocks', /Did you mean "effect"/],
    [
      'effect: blocks',
      'effect: block',
      /must be one of blocks, degrades, notice. Did you mean "blocks"/,
    ],
    [
      'apis: [GrafanaProvisioningConnection]',
      'apis: [GrafanaProvisioningConection]',
      /Did you mean "GrafanaProvisioningConnection"/,
    ],
    [
      'kind: MessageQueue',
      'kind: MessageQeue\n    group: platform.example.org',
      /Did you mean "MessageQueue.platform.example.org"/,
    ],
    ['intervalSeconds < 300', 'intervalSeconds <', /not a valid CEL condition/],
    ['- sha256:', '- sha256:0', /whole sha256 digest/],
    ['date: 2026-09-08', 'date: 08/09/2026', /YYYY-MM-DD/],
    ['id: sync-interval-floor', 'id: key-by-reference', /used twice/],
    ['graceMinutes: 60', 'graceMinutes: long', /must be a number/],
  ])(
    'is refused, with the line, when "%s" becomes "%s"',
    async (from, to, message) => {
      const { registerMistakes } = await platformOf(
        demoWith(REGISTER, from, to),
      );
      expect(registerMistakes).toEqual([
        expect.objectContaining({
          path: REGISTER,
          line: lineWith(from),
          message: expect.stringMatching(message),
        }),
      ]);
    },
  );

  it.each([
    ['criterion: 3', 'criterion: 9', /PLAT-31 has no criterion 9/],
    [
      'because: key-by-reference',
      'because: key-by-ref',
      /Did you mean "key-by-reference"/,
    ],
    ['record: PLAT-31', 'record: PLAT-311', /Did you mean "PLAT-31"/],
    [
      'sync.intervalSeconds <',
      'sync.intervalSecs <',
      /reads spec.sync.intervalSecs, .* Did you mean "intervalSeconds"/,
    ],
    [
      'self.spec.webhookSecretRef',
      'self.webhookSecretRef',
      /no request can have/,
    ],
    [
      '[provider-grafana]',
      '[provider-grafna]',
      /Did you mean "provider-grafana"/,
    ],
    [/ +- sha256:\w+\n\n/, '\n', /pins function-grafana .* not listed/],
  ])(
    'stays in force, with a problem, when "%s" leads nowhere',
    async (from, to, message) => {
      const { registerMistakes, problems } = await platformOf(
        demoWith(REGISTER, from, to),
      );
      expect([
        registerMistakes,
        problems.map(problem => problem.message),
      ]).toEqual([[], [expect.stringMatching(message)]]);
    },
  );

  it('takes other letter cases, date spellings and a bare owner', async () => {
    const written = `apis: [{ kind: grafanastack, owner: Observability }]
defects: [{ id: d, title: D, apis: [GrafanaStack], effect: Blocks, date: 8 Sep 2026, upstream: { status: "Won't file" } }]`;
    const { apis } = await platformOf({ ...demoFiles(), [REGISTER]: written });
    expect(apis.find(api => api.kind === 'GrafanaStack')).toMatchObject({
      settings: { owner: 'group:default/observability' },
      registeredDefects: [
        {
          effect: 'blocks',
          date: '2026-09-08',
          upstream: { status: 'wont-file' },
        },
      ],
    });
  });

  it('makes an API of a kind and group that it names', async () => {
    const { apis } = await platformOf({
      [REGISTER]:
        'apis: [{ kind: SecurityPolicy, group: gateway.example.org }]',
    });
    expect(apis.map(api => api.id)).toEqual([
      'securitypolicies.gateway.example.org',
    ]);
  });

  it.each(['', 'defects: ['])(
    'lifts no block when it is saved as "%s"',
    async text => {
      const lastGoodRegisters = (await readingOf(demoFiles())).content
        .registers;
      const broken = await readingOf({ ...demoFiles(), [REGISTER]: text });
      const [kept, blind] = [
        buildPlatform([{ ...broken, lastGoodRegisters }]),
        buildPlatform([broken]),
      ];
      expect([
        kept.repositories[0].register,
        kept.apis[0].registeredDefects[0].id,
      ]).toEqual(['last-good', 'key-by-reference']);
      expect([
        blind.repositories[0].register,
        blind.apis[0].doubts[0].blind,
      ]).toEqual(['broken', true]);
    },
  );

  it.each([
    'defects: [{ id: d, apis: [GrafanaStack] # not MessageQueue',
    'defects: [{ id: d, apis: [grafanastacks.platform.example.org]',
    'apis: [{ kind: GrafanaStack, unusable: No }, { kind: Nothing }]',
  ])(
    'puts in doubt the APIs of another repository that it names, when it is "%s"',
    async text => {
      const { apis } = buildPlatform([
        await readingOf(demoFiles()),
        await readingOf({ [REGISTER]: text }, 'other'),
      ]);
      expect(
        apis
          .filter(api => api.location && api.doubts.some(({ blind }) => blind))
          .map(api => api.kind),
      ).toEqual(['GrafanaStack']);
    },
  );

  it('is drafted from prose in a form that reads back, and blocks nothing', async () => {
    const { [REGISTER]: _, ...files } = demoFiles();
    const { yaml } = draftRegister(await platformOf(files));
    const { apis, problems } = await platformOf({ ...files, [REGISTER]: yaml });
    expect(problems).toEqual([]);
    expect(apis.flatMap(api => api.registeredDefects)).toMatchObject([
      { record: 'PLAT-36', effect: 'notice' },
    ]);
    expect(apis[0].knowledge.narrowings).toMatchObject([
      { source: 'register', record: 'PLAT-31' },
    ]);
  });
});
