// The Git Sync story, through the real portal process and two real API servers.
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import {
  connection,
  CONNECTION_API,
  demoFiles,
  describeWith,
  erroring,
  eventually,
  grafanaEstate,
  grafanaFunction,
  KubeApiServer,
  plantedKey,
  Portal,
  PROJECT_ROOT,
  REFUSAL,
  runningPackage,
  suiteScratch,
  warningEvent,
  withCrds,
  writeFiles,
} from 'api-readiness-test-support';

jest.setTimeout(300_000);

const ROUTES = '/api/api-readiness';
const ENTITY = `/api/catalog/entities/by-name/api/api-readiness/${CONNECTION_API}`;

describeWith(...KubeApiServer.programs)('the Git Sync story', () => {
  const repository = suiteScratch().folder(demoFiles());
  const key = plantedKey();
  let direct;
  let proxied;
  let portal;

  const api = () => portal.get(`${ROUTES}/apis/${CONNECTION_API}`);
  const expectVerdicts = (first, second) =>
    eventually(
      async () =>
        expect((await api()).estates).toMatchObject({
          direct: { verdict: first },
          proxied: { verdict: second },
        }),
      90_000,
    );

  async function setUp(server) {
    // The children's CRDs are there, as their providers would be, but no instance is.
    const crds = withCrds(connection('team/none')).filter(({ metadata }) =>
      /^(?:connectionv0|externalsecrets)/.test(metadata.name),
    );
    await server.apply([...withCrds(grafanaEstate('old')), ...crds]);
    await grantPrintedRole(server);
  }

  async function grantPrintedRole(server, ...flags) {
    const args = [
      'rbac',
      '--repo',
      repository,
      '--kubeconfig',
      server.kubeconfig,
      '--context',
      'admin',
      '--json',
      ...flags,
    ];
    await server.grant(
      JSON.parse(
        execFileSync(path.join(PROJECT_ROOT, 'scripts/api-readiness'), args, {
          stdio: 'pipe',
        }),
      ),
    );
  }

  async function movePin(server) {
    await server.apply(
      runningPackage('Function', 'function-grafana', grafanaFunction('pinned')),
    );
    await server.delete(
      runningPackage(
        'Function',
        'function-grafana',
        grafanaFunction('old'),
      ).slice(1),
    );
  }

  beforeAll(async () => {
    direct = await KubeApiServer.start();
    proxied = await KubeApiServer.start();
    await setUp(direct);
    await setUp(proxied);
    const cluster = {
      name: 'behind-proxy',
      url: proxied.url,
      caFile: proxied.caFile,
      authProvider: 'serviceAccount',
      serviceAccountToken: proxied.tokens.portal,
    };
    portal = await Portal.start({
      config: {
        kubernetes: {
          clusterLocatorMethods: [{ type: 'config', clusters: [cluster] }],
        },
        apiReadiness: {
          repositories: [{ path: repository }],
          estates: [
            {
              name: 'direct',
              kubeconfig: { path: direct.kubeconfig, context: 'portal' },
            },
            { name: 'proxied', cluster: cluster.name, dryRun: true },
          ],
          catalog: {
            schedule: { frequency: { seconds: 2 }, timeout: { minutes: 1 } },
          },
        },
      },
    });
  });
  afterAll(() =>
    Promise.all([portal?.stop(), direct?.stop(), proxied?.stop()]),
  );

  it('is blocked on both estates, with the way out', async () => {
    await expectVerdicts('blocked', 'blocked');
    expect((await api()).estates.proxied.next).toContain(
      'move function-grafana to the pinned digest',
    );
  });

  it("shows a refusal under a Ready composite in the vendor's words, and the key nowhere", async () => {
    const tree = connection('team/refused', {
      child: erroring(`${REFUSAL}: ${key.base64} ${key.pem}`),
    }).map(item => ({
      ...item,
      metadata: {
        ...item.metadata,
        annotations: {
          'kubectl.kubernetes.io/last-applied-configuration': key.base64,
        },
      },
      spec: { ...item.spec, privateKey: key.pem },
    }));
    const planted = [
      ...tree,
      warningEvent(tree[2], 'CannotCreate', `sent ${key.base64}`),
    ];
    await Promise.all([direct.apply(planted), proxied.apply(planted)]);
    await eventually(async () => {
      const { items } = await portal.get(`${ROUTES}/instances?state=failing`);
      expect(items.map(({ nodes, cause }) => nodes[cause])).toMatchObject(
        Array(2).fill({
          message: expect.stringContaining(REFUSAL),
          warnings: [{ message: 'sent [redacted]' }],
        }),
      );
    });

    const responses = await Promise.all(
      [
        '/apis?include=schema',
        '/estates',
        '/instances',
        '/records',
        '/platform',
        '/evidence',
        '/history',
      ].map(route => portal.get(ROUTES + route)),
    );
    const database = portal.stored;
    expect([
      database.includes(REFUSAL),
      portal.log.includes('/instances'),
    ]).toEqual([true, true]);
    expect(
      [JSON.stringify(responses), portal.log, database].map(key.isIn),
    ).toEqual([false, false, false]);
    await Promise.all([direct.delete(planted), proxied.delete(planted)]);
  });

  it('keeps the words of a child that lived for a moment, past a restart', async () => {
    const tree = connection('team/brief', {
      child: erroring('refused: gone in a moment', 0),
    });
    await direct.apply(tree);
    await eventually(async () =>
      expect(
        JSON.stringify(await portal.get(`${ROUTES}/evidence?estate=direct`)),
      ).toContain('gone in a moment'),
    );
    await direct.delete(tree);
    await portal.halt('SIGKILL');
    await portal.resume();
    await eventually(async () =>
      expect(
        (await portal.get(`${ROUTES}/evidence?estate=direct&state=ended`))
          .items,
      ).toContainEqual(
        expect.objectContaining({
          message: 'refused: gone in a moment',
          packages: expect.arrayContaining([
            { name: 'function-grafana', image: grafanaFunction('old') },
          ]),
        }),
      ),
    );
  });

  it('is unproven where the pin has moved', async () => {
    await movePin(proxied);
    await expectVerdicts('blocked', 'unproven');
    await movePin(direct);
    await expectVerdicts('unproven', 'unproven');
    expect((await api()).openCriteria).toMatchObject([
      { number: 3, provenOn: [] },
    ]);
  });

  it('is usable, with its criterion proven, once a healthy instance arrives', async () => {
    await proxied.apply(connection('team/works'));
    await expectVerdicts('unproven', 'usable');
    expect((await api()).openCriteria).toMatchObject([
      { number: 3, provenOn: ['proxied'] },
    ]);
  });

  const isRulesReview = ({ requestURI }) =>
    requestURI.endsWith('/selfsubjectrulesreviews');

  it('lists nothing and writes nothing for a page view', async () => {
    const lists = () =>
      direct.portalRequests.filter(({ verb }) => verb === 'list').length;
    const before = lists();
    for (let view = 0; view < 20; view++)
      await Promise.all([
        api(),
        portal.get(`${ROUTES}/instances`),
        portal.get(`${ROUTES}/estates`),
      ]);
    expect(lists()).toBe(before);
    expect(
      new Set(
        [...direct.portalRequests, ...proxied.portalRequests]
          .filter(request => !isRulesReview(request))
          .map(({ verb }) => verb),
      ),
    ).toEqual(new Set(['get', 'list', 'watch']));
  });

  it('makes a dry run where one is asked for, and calls it unchecked until it is allowed to', async () => {
    const [{ apiVersion, kind, spec }] = connection('team/works');
    const codes = async (estate, name) => {
      const { reasons } = await portal.post(`${ROUTES}/preflight`, {
        estate,
        request: {
          apiVersion,
          kind,
          metadata: { name, namespace: 'team' },
          spec,
        },
      });
      return reasons
        .map(reason => reason.code)
        .filter(code => code !== 'narrowing');
    };
    expect([
      await codes('direct', 'works'),
      await codes('proxied', 'works'),
    ]).toEqual([['api-unproven'], ['unchecked', 'exists']]);
    await grantPrintedRole(proxied, '--dry-run');
    await eventually(async () =>
      expect([
        await codes('proxied', 'works'),
        await codes('proxied', 'new'),
      ]).toEqual([['dry-run', 'exists'], []]),
    );
    expect(
      proxied.portalRequests.filter(
        request =>
          request.verb === 'create' &&
          !request.requestURI.includes('dryRun=All') &&
          !isRulesReview(request),
      ),
    ).toEqual([]);
  });

  it('is unknown on a server that stops, and on that one alone, until it returns', async () => {
    await eventually(() => portal.get(ENTITY));
    await proxied.halt();
    await expectVerdicts('unproven', 'unknown');
    expect((await api()).estates.proxied.lastKnown.verdict).toBe('usable');
    expect((await portal.get(`${ROUTES}/instances`)).items).toMatchObject([
      { name: 'works', stale: true },
    ]);
    await proxied.resume();
    await expectVerdicts('unproven', 'usable');

    await direct.halt();
    await expectVerdicts('unknown', 'usable');
    await portal.get(ENTITY);
    await direct.resume();
    await direct.apply(connection('team/works'));
    await expectVerdicts('usable', 'usable');
  });

  it('carries an edit in Git to the card and to the entity', async () => {
    const register = demoFiles()['api-readiness.yaml'].replace(
      'owner: group:default/observability',
      'owner: group:default/platform\n    unusable: Withdrawn',
    );
    writeFiles(repository, { 'api-readiness.yaml': register });
    await portal.post(`${ROUTES}/refresh`);
    await expectVerdicts('blocked', 'blocked');
    await eventually(async () =>
      expect((await portal.get(ENTITY)).spec.owner).toBe(
        'group:default/platform',
      ),
    );
  });
});
