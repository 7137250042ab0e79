import fs from 'node:fs';
import path from 'node:path';
import {
  connection,
  DEMO_PLATFORM,
  demoEstates,
  demoFiles,
  describeWith,
  erroring,
  grafanaEstate,
  KubeApiServer,
  listOf,
  plantedKey,
  PROJECT_ROOT,
  suiteScratch,
  withCrds,
} from 'api-readiness-test-support';
import {
  apiSchema,
  estateSchema,
} from 'backstage-plugin-api-readiness-common/internal';
import { parse } from 'yaml';
import { cli } from './__testUtils__/cli';

jest.setTimeout(180_000);

const scratch = suiteScratch();
const repo = ['--repo', DEMO_PLATFORM];
const demo = (...names) =>
  names.flatMap(name => [
    '--estate',
    `${name}=${path.join(PROJECT_ROOT, `examples/estates/${name}.yaml`)}`,
  ]);
const check = async (...args) =>
  JSON.parse((await cli('check', '--json', ...args)).stdout);

describe('check', () => {
  it('tells what it set aside, and where an owner came from', async () => {
    const folder = scratch.folder({
      CODEOWNERS: '* @acme/data',
      'stack.yaml': demoFiles()['apis/grafana-stack.yaml'],
      'tests/preview.yaml': demoFiles()['apis/preview-environment.yaml'],
    });
    const { stdout } = await cli('check', '--repo', folder);
    expect(stdout).toContain('group:default/data, from CODEOWNERS:1');
    expect(stdout).toContain('1 definition set aside');
    expect((await check('--repo', folder)).setAside).toMatchObject([
      {
        kind: 'PreviewEnvironment',
        reason: "It is a test's fixture, in tests/.",
      },
    ]);
  });

  it('shows every verdict but unknown in the demo, in the documented shape', async () => {
    const { apis, estates, problems } = await check(
      ...repo,
      ...demo('prod-eu', 'prod-us', 'staging'),
    );
    expect(apis.map(api => apiSchema.parse(api))).toEqual(apis);
    expect(estates.map(estate => estateSchema.parse(estate))).toEqual(estates);
    expect(
      new Set(estates.flatMap(estate => estate.apis.map(api => api.verdict))),
    ).toEqual(
      new Set(['blocked', 'degraded', 'usable', 'unproven', 'not-installed']),
    );
    expect([
      apis[0].summary,
      apis[0].openCriteria[0].provenOn,
      problems,
    ]).toEqual([
      'Blocked on prod-eu and prod-us; unproven on staging.',
      [],
      [],
    ]);
  });

  it("prints a table and the reasons, without a vendor's escape codes", async () => {
    const snapshot = scratch.file(
      'e.json',
      listOf([
        ...grafanaEstate('old'),
        ...connection('a/c', { child: erroring('no\u001b[2J way') }),
      ]),
    );
    const { status, stdout } = await cli(
      'check',
      ...repo,
      '--estate',
      `prod=${snapshot}`,
    );
    expect(status).toBe(0);
    expect(stdout).toMatch(/GrafanaProvisioningConnection +✗ Blocked/);
    expect(stdout).toContain('"no[2J way"');
  });

  it.each([
    [['--fail-on', 'blocked', ...demo('staging')], 0, ''],
    [
      ['--fail-on', 'degraded,Blocked', ...demo('prod-eu')],
      1,
      'GrafanaProvisioningConnection is blocked on prod-eu',
    ],
    [
      ['--fail-on', 'blocked', '--estate', 'lost=/no/such/file'],
      1,
      'lost cannot be read',
    ],
    [['--fail-on', 'broken', ...demo('staging')], 2, 'not one of'],
    [['--fail-on', 'blocked'], 2, 'needs an estate'],
    [demo('staging', 'staging'), 2, 'Two estates are named "staging"'],
    [['--estate', 'staging.yaml'], 2, 'NAME=SNAPSHOT'],
    [['--now', 'yesterday'], 2, 'ISO time'],
    [['--repo', '/no/such/folder'], 2, 'no such folder'],
  ])('with %j exits %i', async (args, status, message) => {
    expect(await cli('check', ...repo, ...args)).toMatchObject({
      status,
      stderr: expect.stringContaining(message),
    });
  });

  it('judges nothing by a broken register', async () => {
    const broken = scratch.folder({
      ...demoFiles(),
      'api-readiness.yaml': 'version: 1\ndefect: []',
    });
    expect(await cli('check', '--repo', broken)).toEqual({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(
        /api-readiness.yaml:2: .*Did you mean "defects"/,
      ),
    });
  });

  it('applies the register to an XRD that only the estate defines', async () => {
    const register =
      'defects: [{ id: d, title: D, apis: [MessageQueue], effect: notice, when: "!self.spec.ordered" }]';
    const { apis } = await check(
      '--repo',
      scratch.folder({ 'api-readiness.yaml': register }),
      ...demo('staging'),
    );
    expect(
      apis.find(api => api.kind === 'MessageQueue').estates.staging.findings,
    ).toMatchObject([{ code: 'defect-in-request' }]);
  });
});

describe('preflight', () => {
  const stack = (name, region) =>
    `apiVersion: platform.example.org/v1beta1\nkind: GrafanaStack\nmetadata: { name: ${name} }\nspec: { region: ${region} }\n`;
  const run = (...args) =>
    cli('preflight', ...args, ...repo, ...demo('staging'));

  it('warns once of a stray byte in a request, and in a snapshot', async () => {
    const withStrayByte = (name, text) =>
      scratch.file(
        name,
        Buffer.concat([Buffer.from('# \xfc\n', 'latin1'), Buffer.from(text)]),
      );
    const estate = withStrayByte(
      'stray-estate.yaml',
      'apiVersion: v1\nkind: Namespace\nmetadata: { name: default }\n',
    );
    const request = withStrayByte('stray.yaml', stack('one', 'eu'));
    const { stdout, stderr } = await cli(
      'preflight',
      request,
      ...repo,
      '--estate',
      `e=${estate}`,
      '--json',
    );
    expect(JSON.parse(stdout)).toMatchObject([{ name: 'one' }]);
    expect(
      stderr.match(/[\w.-]+:1(?=: This line is not valid UTF-8)/g),
    ).toEqual(['stray.yaml:1', 'stray-estate.yaml:1']);
  });

  it('checks each document of a folder, and passes over what is no request', async () => {
    const folder = scratch.folder({
      'a/two.yaml': Buffer.from(
        `\ufeff${stack('one', 'eu')}---\n${stack('two', 'mars')}`.replaceAll(
          '\n',
          '\r\n',
        ),
        'utf16le',
      ),
      'kustomization.yaml':
        'apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization',
      'values.yaml': 'replicas: 2',
    });
    const { status, stdout } = await run(folder, '--json');
    expect([status, JSON.parse(stdout)]).toMatchObject([
      1,
      [
        { name: 'one', allowed: true },
        { line: 6, allowed: false, reasons: [{ path: 'spec.region' }] },
      ],
    ]);
    expect((await run(folder)).stdout).toMatch(
      /✗ refused .*two.yaml:6 .*\n {2}refused \(schema\) spec.region: It must be one of eu or us/,
    );
  });

  it.each([
    [stack('a', 'eu'), 0, ''],
    [
      stack('a', 'eu').replace('example.org', 'example.com'),
      1,
      '1 of 1 request',
    ],
    [stack('a', 'eu').replace('.example.org', ''), 1, '1 of 1 request'],
    [stack('a', 'eu').replace(/platform\S+/, 'v1'), 1, '1 of 1 request'],
    ['apiVersion: v1\nkind: ConfigMap', 0, 'Skipped 1 document'],
    [`${stack('a', 'eu')}spec: {}`, 2, 'request.yaml:5: Not valid YAML'],
    ['', 2, 'it is empty'],
  ])('exits as it should on file %#', async (text, status, message) => {
    expect(await run(scratch.file('request.yaml', text))).toMatchObject({
      status,
      stderr: expect.stringContaining(message),
    });
  });
});

describe('a CI check', () => {
  const widget = 'apiVersion: example.org/v1\nkind: Widget';

  it('stays shut when the definition of a registered API cannot be read', async () => {
    const broken = scratch.folder({
      'api-readiness.yaml': 'apis: [{ kind: Widget, unusable: Withdrawn }]',
      'crd.yaml':
        'kind: CustomResourceDefinition\nspec: { names: { kind: Widget }',
    });
    const given = ['--repo', broken, ...demo('staging')];
    const requests = scratch.folder({ 'w.yaml': widget });
    expect([
      await cli('check', '--fail-on', 'blocked', ...given),
      await cli('preflight', requests, ...given),
    ]).toMatchObject([
      { status: 1, stderr: expect.stringContaining('definition of Widget') },
      { status: 2, stderr: expect.stringContaining('crd.yaml') },
    ]);
  });

  it('stays shut when the estate cannot be read', async () => {
    const requests = scratch.folder({ 'w.yaml': widget });
    expect(
      await cli(
        'preflight',
        requests,
        ...repo,
        '--estate',
        `e=${requests}/none.yaml`,
      ),
    ).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('e cannot be read'),
    });
  });

  it("takes a typed list's items to be of its kind", async () => {
    const requests = scratch.folder({
      'list.yaml':
        'apiVersion: platform.example.org/v1beta1\nkind: GrafanaStackList\nitems: [{ spec: {} }]',
    });
    const { stdout } = await cli(
      'preflight',
      requests,
      '--json',
      ...repo,
      ...demo('staging'),
    );
    expect(JSON.parse(stdout)).toMatchObject([
      { kind: 'GrafanaStack', allowed: false },
    ]);
  });

  it('looks into lists of any kind and depth', async () => {
    const item = {
      apiVersion: 'platform.example.org/v1beta1',
      kind: 'GrafanaStack',
    };
    const requests = scratch.folder({
      'list.json': JSON.stringify({
        kind: 'List',
        items: [{ kind: 'GrafanaStackList', items: [item] }],
      }),
    });
    const { stdout } = await cli(
      'preflight',
      requests,
      '--json',
      ...repo,
      ...demo('staging'),
    );
    expect(JSON.parse(stdout)).toMatchObject([
      { kind: 'GrafanaStack', allowed: false },
    ]);
  });
});

describe('init', () => {
  it('prints a draft, writes one when asked, and never overwrites', async () => {
    const output = path.join(scratch.folder(), 'api-readiness.yaml');
    const { stdout } = await cli('init', ...repo);
    expect(parse(stdout).apis).toHaveLength(7);
    expect((await cli('init', ...repo, '-o', output)).status).toBe(0);
    expect(
      (await cli('init', '--repo', scratch.folder(), '-o', output)).status,
    ).toBe(1);
    expect(fs.readFileSync(output, 'utf8')).toBe(stdout);
  });
});

describe('rbac', () => {
  it('grants list and watch on named kinds, children included', async () => {
    const { rules } = parse(
      (await cli('rbac', ...repo, ...demo('prod-eu'))).stdout,
    );
    expect(
      rules.filter(({ verbs }) => verbs.join() !== 'list,watch'),
    ).toMatchObject([
      { resources: ['subjectaccessreviews'], verbs: ['create'] },
    ]);
    expect(rules.flatMap(rule => rule.resources)).toEqual(
      expect.arrayContaining([
        'connectionv0alpha1s',
        'xpostgresdatabases',
        'subnetgroups',
        'functionrevisions',
      ]),
    );
  });
});

describeWith(...KubeApiServer.programs)('snapshot', () => {
  const key = plantedKey();
  let server;
  beforeAll(async () => {
    server = await KubeApiServer.start();
    await server.apply(
      withCrds([
        ...demoEstates().staging,
        ...connection('team/c', { child: erroring(`rejected ${key.pem}`) }),
      ]),
    );
  });
  afterAll(() => server?.stop());

  it.each([[repo], [[]]])(
    'with %j gives the verdicts of the live estate, and holds no secret',
    async flags => {
      const live = ['--context', 'admin', '--kubeconfig', server.kubeconfig];
      const output = path.join(scratch.folder(), 'snapshot.json');
      expect(
        (await cli('snapshot', ...live, ...flags, '-o', output)).status,
      ).toBe(0);
      const judged = async (...estate) =>
        (await check(...repo, ...estate)).apis.map(
          ({ estates: { admin } }) => ({ ...admin, observedAt: 0 }),
        );
      const fromLive = await judged(...live);
      expect(fromLive.map(cell => cell.verdict)).toEqual([
        'degraded',
        'unproven',
        'usable',
        'usable',
        'usable',
        'usable',
        'usable',
        'usable',
      ]);
      expect(await judged('--estate', `admin=${output}`)).toEqual(fromLive);
      expect(key.isIn(fs.readFileSync(output, 'utf8'))).toBe(false);
    },
  );

  it('is not needed by explain, which lists no instance or event', async () => {
    const live = user => [
      ...repo,
      '--context',
      user,
      '--kubeconfig',
      server.kubeconfig,
    ];
    await server.grant(parse((await cli('rbac', ...live('admin'))).stdout));
    const denial = scratch.file(
      'denial.txt',
      'forbidden: User "ada" cannot get resource "pods" in API group "" in the namespace "team"',
    );
    expect((await cli('explain', denial, ...live('portal'))).stdout).toContain(
      'still denied',
    );
    const asked = server.portalRequests
      .map(({ requestURI }) => requestURI)
      .join(' ');
    expect(asked).toContain('/rolebindings');
    expect(asked).not.toMatch(/\/(?:events|grafanaprovisioningconnections)\?/);
  });

  it('writes nothing for an estate that cannot be read', async () => {
    expect(
      await cli(
        'snapshot',
        '--context',
        'none',
        '--kubeconfig',
        server.kubeconfig,
      ),
    ).toMatchObject({ status: 2, stdout: '' });
  });
});
