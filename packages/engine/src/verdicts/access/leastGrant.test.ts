// The fix that `explain` offers, against a real kube-apiserver.

import { spawnSync } from 'node:child_process';
import {
  describeWith,
  eventually,
  findProgram,
  KubeApiServer,
  object,
  suiteScratch,
} from 'api-readiness-test-support';
import { redact } from '../../__testUtils__/judge';
import { explain } from '../causes/explain';

jest.setTimeout(120_000);

const VAULT = '/api/v1/namespaces/vault';

describeWith(...KubeApiServer.programs, 'kubectl')('the least fix', () => {
  let server;
  const scratch = suiteScratch();
  const kubectl = (line, input = undefined) =>
    spawnSync(findProgram('kubectl'), line.split(' '), {
      env: { KUBECONFIG: server.kubeconfigOf('admin'), HOME: scratch.root },
      encoding: 'utf8',
      input,
    });

  beforeAll(async () => {
    server = await KubeApiServer.start();
    await server.apply([
      object('v1', 'Namespace', 'vault'),
      ...['mine', 'other'].flatMap(name => [
        object('v1', 'ServiceAccount', `vault/${name}`),
        object('v1', 'ConfigMap', `vault/${name}`),
        object('v1', 'Secret', `vault/${name}`),
      ]),
    ]);
  });
  afterAll(() => server?.stop());

  // There is no such pod or node, so a request that is authorised ends as "not found".
  it.each([
    'create token NAME --namespace=vault',
    `create --raw ${VAULT}/pods/NAME/exec -f -`,
    'get --raw /api/v1/nodes/NAME/proxy/pods',
    `delete --raw ${VAULT}/configmaps/NAME`,
    `get --raw ${VAULT}/secrets?fieldSelector=metadata.name=NAME`,
  ])('allows "%s" for that object, and not its neighbour', async line => {
    const denialOf = name =>
      /.* is forbidden: .*/.exec(
        kubectl(`${line.replace('NAME', name)} --as=bob`, '{}').stderr,
      )?.[0];
    const { fixManifest, escalate } = explain(denialOf('mine'), { redact });
    expect(escalate.to).toBe('security');
    expect(kubectl('apply -f -', fixManifest).status).toBe(0);
    await eventually(async () => expect(denialOf('mine')).toBeUndefined());
    expect(denialOf('other')).toContain('"other" is forbidden: User "bob"');
  });
});
