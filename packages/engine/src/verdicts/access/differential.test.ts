// RBAC and its remedies, against a real kube-apiserver.

import { execFileSync, spawnSync } from 'node:child_process';
import path from 'node:path';
import {
  condition,
  demoFiles,
  describeWith,
  eventually,
  findProgram,
  GATEWAY,
  gatewayEstate,
  KubeApiServer,
  object,
  POLICY_API,
  securityPolicy,
  suiteScratch,
} from 'api-readiness-test-support';
import fc from 'fast-check';
import { platformOf, readingOf, redact } from '../../__testUtils__/judge';
import { kubeconfigTransport } from '../../estates/live/kubeconfig';
import { readLiveEstate } from '../../estates/live/LiveEstate';
import { buildPlatform } from '../../repository/buildPlatform';
import { assessConfirmed, definitionsIn } from '../assessEstate';
import { withEstateCheck } from '../causes/checkOnEstate';
import { explain } from '../causes/explain';
import { planFor } from '../planFor';
import { AccessReviewer } from './AccessReviewer';
import { Rbac, rbacObjectsIn } from './Rbac';

jest.setTimeout(300_000);

const RBAC = 'rbac.authorization.k8s.io';
const pick = (...values) => fc.constantFrom(...values);
const some = (...values) =>
  fc.uniqueArray(pick(...values), { minLength: 1, maxLength: 2 });
const NAMESPACES = ['a', 'b'];
const ROLES = ['r0', 'r1', 'r2', 'r3', 'r4', 'r5'];

const resourceRule = fc.record(
  {
    verbs: some('get', 'list', 'update', 'create', '*', 'Get'),
    apiGroups: some('', 'x.io', '*', '*.io'),
    resources: some(
      'foos',
      'bars',
      'foos/status',
      'foos/*',
      '*/status',
      '*/*',
      '*',
      'Foos',
    ),
    resourceNames: some('one', '*', ''),
  },
  { requiredKeys: ['verbs', 'apiGroups', 'resources'] },
);
const pathRule = fc.record({
  verbs: some('get', '*'),
  nonResourceURLs: some('/m', '/m/*', '/m*', '*', '/n'),
});
const subject = fc.oneof(
  fc.record({
    kind: pick('ServiceAccount'),
    name: pick('s', 't'),
    namespace: pick(...NAMESPACES),
  }),
  fc.record({
    kind: pick('User'),
    name: pick('s', 'ann', 'system:serviceaccount:a:t'),
  }),
  fc.record({
    kind: pick('Group'),
    name: pick(
      'team',
      'ann',
      'system:serviceaccounts:b',
      'system:serviceaccounts',
      'system:authenticated',
    ),
  }),
);
const role = (kind, id, rule) =>
  fc
    .record({ rules: fc.array(rule, { minLength: 1, maxLength: 3 }) })
    .map(fields => ({ ...object(`${RBAC}/v1`, kind, id), ...fields }));
const binding = (kind, id, roleKinds, subjects) =>
  fc
    .record({
      subjects: fc.array(subjects, { minLength: 1, maxLength: 2 }),
      roleRef: fc.record({
        apiGroup: pick(RBAC),
        kind: pick(...roleKinds),
        name: pick(...ROLES, 'gone'),
      }),
    })
    .map(fields => ({ ...object(`${RBAC}/v1`, kind, id), ...fields }));
const ownAccount = fc.constant({ kind: 'ServiceAccount', name: 's' });
const world = fc.tuple(
  ...ROLES.flatMap(name => [
    role('ClusterRole', name, fc.oneof(resourceRule, resourceRule, pathRule)),
    ...NAMESPACES.map(namespace =>
      role('Role', `${namespace}/${name}`, resourceRule),
    ),
  ]),
  ...['b0', 'b1', 'b2', 'b3'].flatMap(name => [
    binding('ClusterRoleBinding', name, ['ClusterRole'], subject),
    ...NAMESPACES.map(namespace =>
      binding(
        'RoleBinding',
        `${namespace}/${name}`,
        ['Role', 'ClusterRole'],
        fc.oneof(subject, ownAccount),
      ),
    ),
  ]),
);
const caller = {
  user: pick(
    's',
    'ann',
    'system:anonymous',
    'system:serviceaccount:a:s',
    'system:serviceaccount:b:s',
    'system:serviceaccount:a:t',
  ),
  groups: pick([], [], [], ['team']),
  verb: pick('get', 'get', 'list', 'update', 'create'),
};
const onResource = fc.record({
  ...caller,
  group: pick('', 'x.io'),
  resource: pick('foos', 'bars'),
  subresource: pick(undefined, undefined, 'status', 'scale'),
  name: pick(undefined, 'one', 'two'),
  namespace: pick(undefined, ...NAMESPACES),
});
const request = fc.oneof(
  { arbitrary: onResource, weight: 5 },
  {
    arbitrary: fc.record({
      ...caller,
      path: pick('/m', '/m/x', '/mx', '/n', '/healthz'),
    }),
    weight: 1,
  },
);

describeWith(...KubeApiServer.programs, 'kubectl')(
  'access, against a real API server',
  () => {
    let server;
    let transport;
    const scratch = suiteScratch();
    const observe = async (plan = { crds: [], rules: [] }) =>
      (await readLiveEstate({ transport, plan })).observation;

    beforeAll(async () => {
      server = await KubeApiServer.start();
      transport = kubeconfigTransport({
        path: server.kubeconfig,
        context: 'admin',
      });
    });
    afterAll(() => server?.stop());

    it('agrees with access reviews on generated roles and bindings', async () => {
      const reviewer = new AccessReviewer(transport);
      const tally = { true: 0, false: 0 };
      const disagreements = [];
      for (const [seed, objects] of fc
        .sample(world, { seed: 1, numRuns: 12 })
        .entries()) {
        await server.apply(objects);
        const rbac = new Rbac(rbacObjectsIn(await observe()));
        for (const asked of fc.sample(request, { seed, numRuns: 250 })) {
          const allowed = await reviewer.allows(asked);
          tally[allowed]++;
          if (allowed !== rbac.allows(asked))
            disagreements.push({ seed, asked, allowed });
        }
        await server.delete(objects);
      }
      expect(disagreements).toEqual([]);
      expect(Math.min(tally.true, tally.false)).toBeGreaterThan(200);
    });

    it('explains a real refusal to write status, whose least fix lets the write and the verdict recover', async () => {
      const env = {
        ...process.env,
        KUBECONFIG: server.kubeconfigOf('admin'),
        HOME: scratch.root,
        PATH: `${path.dirname(findProgram('kubectl'))}:${process.env.PATH}`,
      };
      const shell = command =>
        spawnSync('sh', ['-c', command], { env, encoding: 'utf8' });
      const accepted = securityPolicy(
        'shop/login',
        condition('Accepted', 'True', 'Accepted'),
      );
      await server.apply([
        ...gatewayEstate([]),
        securityPolicy('shop/login'),
        object('v1', 'ServiceAccount', 'edge/policy-sync'),
      ]);

      const token = shell(
        'kubectl create token policy-sync --namespace=edge',
      ).stdout.trim();
      const url = `/apis/${GATEWAY}/v1alpha1/namespaces/shop/securitypolicies/login`;
      const writeStatus = async () =>
        execFileSync(
          'kubectl',
          ['replace', `--token=${token}`, '--raw', `${url}/status`, '-f', '-'],
          {
            env,
            stdio: 'pipe',
            input: JSON.stringify({
              ...(await server.request('GET', url)),
              status: accepted.status,
            }),
          },
        );
      const platform = await platformOf(demoFiles());
      async function readiness() {
        const observation = await observe(planFor(platform));
        const options = {
          estate: 'e',
          platform: buildPlatform(
            [await readingOf(demoFiles())],
            definitionsIn(observation),
          ),
          observation,
          now: new Date(Date.now() + 3_600_000),
        };
        return (await assessConfirmed(options, new AccessReviewer(transport)))
          .assessment.apis[POLICY_API];
      }
      const ask = async diagnosis =>
        (
          await withEstateCheck(diagnosis, {
            name: 'e',
            objects: rbacObjectsIn(await observe()),
            reviewer: new AccessReviewer(transport),
          })
        ).estateCheck;

      const before = await readiness();
      expect(before).toMatchObject({
        verdict: 'degraded',
        instances: { silent: 1 },
      });
      const [denial] = before.findings[0].details;
      expect(denial.summary).toContain('The API server confirms it');

      const diagnosis = explain(
        await writeStatus().catch(error => String(error.stderr)),
        { redact },
      );
      expect(await ask(diagnosis)).toMatchObject({
        stillDenied: true,
        source: 'access-review',
        nearMisses: [expect.stringContaining('but not on its subresource')],
      });
      const answers = () =>
        diagnosis.commands.map(({ command }) => shell(command));
      expect(answers()[0].stdout).toMatch(/^no/);
      expect(
        answers()
          .map(({ stderr }) => stderr)
          .filter(text => /error/i.test(text)),
      ).toEqual([]);

      const apply = input =>
        execFileSync('kubectl', ['apply', '-f', '-'], { env, input });
      apply(diagnosis.fixManifest);
      await eventually(writeStatus);
      expect([
        answers()[0].stdout.trim(),
        (await ask(diagnosis)).stillDenied,
      ]).toEqual(['yes', false]);

      // That was for one object. The finding's rule is for all of them.
      expect((await readiness()).verdict).toBe('degraded');
      apply(denial.fix.manifest);
      expect(await readiness()).toMatchObject({
        verdict: 'usable',
        findings: [],
      });
    });
  },
);
