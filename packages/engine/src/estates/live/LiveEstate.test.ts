import fs from 'node:fs';
import { rootCertificates } from 'node:tls';
import {
  compose,
  connection,
  crd,
  DAY,
  demoApis,
  demoEstates,
  demoFiles,
  describeWith,
  eventually,
  KubeApiServer,
  kubeconfigText,
  NOW,
  object,
  ready,
  suiteScratch,
  withCrds,
} from 'api-readiness-test-support';
import { judge, platformOf } from '../../__testUtils__/judge';
import { leastRole } from '../../verdicts/leastRole';
import { planFor } from '../../verdicts/planFor';
import { kubeconfigTransport } from './kubeconfig';
import { LiveEstate, readLiveEstate } from './LiveEstate';
import { readText } from './responses';

jest.setTimeout(180_000);

const scratch = suiteScratch();

const judgeLive = observation =>
  judge([], {
    change: () => observation,
    minutesLater: (Date.now() - NOW.getTime()) / 60_000 + DAY,
  });
const verdictsOf = ({ assessment }) =>
  Object.values(assessment.apis).map(({ verdict, findings, instances }) => [
    verdict,
    findings.map(f => f.code),
    instances,
  ]);

describeWith(...KubeApiServer.programs)('a live estate', () => {
  const objects = demoEstates()['prod-eu'];
  let server;
  let plan;
  const read = context =>
    readLiveEstate({
      transport: kubeconfigTransport({ path: server.kubeconfig, context }),
      plan,
    });

  beforeAll(async () => {
    server = await KubeApiServer.start();
    await server.apply(withCrds(objects));
    plan = planFor(await platformOf(demoFiles()));
  });
  afterAll(() => server?.stop());

  it('shares a connection, until the kubeconfig trusts another authority', async () => {
    const ca = scratch.file('ca.crt', fs.readFileSync(server.caFile, 'utf8'));
    const config = JSON.parse(fs.readFileSync(server.kubeconfig, 'utf8'));
    config.clusters[0].cluster['certificate-authority'] = ca;
    const transport = kubeconfigTransport({
      path: scratch.file('config', JSON.stringify(config)),
    });
    async function portOfRequest() {
      const { body } = await transport.get('/version', {
        accept: 'application/json',
        signal: AbortSignal.timeout(60_000),
      });
      const { localPort } = body.session.socket;
      await readText(body);
      return localPort;
    }
    // On a slow machine, an idle connection may be closed in between.
    await eventually(async () =>
      expect(await portOfRequest()).toBe(await portOfRequest()),
    );

    fs.writeFileSync(ca, rootCertificates[0]);
    await expect(portOfRequest()).rejects.toThrow('certificate');
  });

  describe('keeps signing in', () => {
    const transportAs = user =>
      kubeconfigTransport({
        path: scratch.file(
          'config',
          kubeconfigText(
            { server: server.url, 'certificate-authority': server.caFile },
            user,
          ),
        ),
      });
    async function statusOf(transport) {
      const { status, body } = await transport.get('/api/v1/namespaces', {
        accept: 'application/json',
        signal: AbortSignal.timeout(60_000),
      });
      await readText(body);
      return status;
    }
    afterEach(() => jest.restoreAllMocks());

    it('with a token file that is replaced, or goes missing', async () => {
      const tokenFile = scratch.file('token', 'expired');
      const transport = transportAs({ tokenFile });
      expect(await statusOf(transport)).toBe(401);
      fs.writeFileSync(tokenFile, server.tokens.admin);
      expect(await statusOf(transport)).toBe(200);
      fs.rmSync(tokenFile);
      expect(await statusOf(transport)).toBe(200);
    });

    it('with a plugin, which runs again only after a 401 or its expiry', async () => {
      const output = scratch.file('output', '');
      const give = status =>
        fs.writeFileSync(output, JSON.stringify({ status }));
      const transport = transportAs({
        exec: { command: 'cat', args: [output] },
      });
      const statusAt = minute => {
        jest.spyOn(Date, 'now').mockReturnValue(minute * 60_000);
        return statusOf(transport);
      };
      give({ token: 'expired' });
      expect(await statusAt(1)).toBe(401);
      give({
        token: server.tokens.admin,
        expirationTimestamp: '1970-01-01T00:10:00Z',
      });
      expect([await statusAt(1), await statusAt(2)]).toEqual([401, 200]);
      give({ token: server.tokens.portal });
      expect([await statusAt(9), await statusAt(11)]).toEqual([200, 403]);
      give({ token: server.tokens.admin });
      expect(await statusAt(1000)).toBe(403);
    });

    it('with an auth-provider', async () => {
      const config = { tokenFile: scratch.file('token', server.tokens.admin) };
      const user = { 'auth-provider': { name: 'tokenFile', config } };
      expect(await statusOf(transportAs(user))).toBe(200);
    });
  });

  it('is unknown, never empty, while every list is forbidden', async () => {
    const { cell } = await judgeLive((await read('portal')).observation);
    expect(cell('GrafanaStack')).toMatchObject({
      verdict: 'unknown',
      reason: expect.stringContaining('403'),
    });
    expect(cell('GrafanaStack').instances).toEqual({});
  });

  it('gives the verdicts of its kubectl snapshot, with the least role and by reading alone', async () => {
    const { role } = leastRole(
      await platformOf(demoFiles()),
      [(await read('admin')).observation],
      { name: 'portal' },
    );
    await server.grant(role);
    const expected = verdictsOf(await judge(objects));
    await eventually(async () =>
      expect(
        verdictsOf(await judgeLive((await read('portal')).observation)),
      ).toEqual(expected),
    );
    expect(new Set(server.portalRequests.map(request => request.verb))).toEqual(
      new Set(['get', 'list']),
    );
    expect(JSON.stringify([role, server.portalRequests])).not.toMatch(
      /"secrets"|\/secrets/,
    );
  });

  it('picks up APIs and kinds of children that appear later, and notices a CRD going', async () => {
    let latest;
    const estate = new LiveEstate({
      transport: kubeconfigTransport({
        path: server.kubeconfig,
        context: 'admin',
      }),
      plan,
      onReading: reading => void (latest = reading),
    });
    const cell = async kind => (await judgeLive(latest.observation)).cell(kind);
    try {
      await eventually(async () =>
        expect((await cell('PreviewEnvironment')).verdict).toBe(
          'not-installed',
        ),
      );

      const preview = demoApis('preview-environment');
      const mouse = object('zoo.example.org/v1', 'Mouse', 'team/m', {
        conditions: ready(),
      });
      const [root] = connection('team/c');
      await server.apply([
        ...preview,
        object('delivery.example.org/v1', 'PreviewEnvironment', 'team/p', {
          spec: { pullRequest: 1 },
          conditions: ready(),
        }),
        crd(mouse.apiVersion, 'Mouse', { plural: 'mice', namespaced: true }),
        ...compose({ ...root, kind: 'GrafanaStack' }, [
          [mouse],
          [object('v1', 'ConfigMap', 'team/settings')],
        ]),
      ]);
      await eventually(async () => {
        expect(await cell('PreviewEnvironment')).toMatchObject({
          verdict: 'usable',
          findings: [],
        });
        expect((await cell('GrafanaStack')).instances.healthy).toBe(2);
      });

      await server.delete(preview);
      await eventually(async () =>
        expect((await cell('PreviewEnvironment')).verdict).toBe(
          'not-installed',
        ),
      );
    } finally {
      await estate.stop();
    }
  });

  it('says that its credentials are refused', async () => {
    const config = {
      clusters: [
        {
          name: 'c',
          cluster: {
            server: server.url,
            'certificate-authority': server.caFile,
          },
        },
      ],
      users: [{ name: 'u', user: { token: 'expired' } }],
      contexts: [{ name: 'x', context: { cluster: 'c', user: 'u' } }],
    };
    const transport = kubeconfigTransport({
      path: scratch.file('config', JSON.stringify(config)),
      context: 'x',
    });
    expect((await readLiveEstate({ transport, plan })).error.message).toContain(
      '401',
    );
  });
});
