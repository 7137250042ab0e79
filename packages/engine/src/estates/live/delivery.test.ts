import {
  crd,
  demoFiles,
  describeWith,
  eventually,
  KubeApiServer,
  withCrds,
} from 'api-readiness-test-support';
import {
  fluxLabels,
  gitRepository,
  kustomization,
  notReady,
  trackedEstate,
} from '../../__testUtils__/gitOps';
import { platformOf } from '../../__testUtils__/judge';
import { atOnce } from '../../util/runtime/timeSlices';
import { Assessor } from '../../verdicts/Assessor';
import { leastRole } from '../../verdicts/leastRole';
import { planFor } from '../../verdicts/planFor';
import { kubeconfigTransport } from './kubeconfig';
import { LiveEstate } from './LiveEstate';

jest.setTimeout(180_000);

describeWith(...KubeApiServer.programs)('delivery on a live estate', () => {
  let server: KubeApiServer;
  let estate: LiveEstate | undefined;

  beforeAll(async () => {
    server = await KubeApiServer.start();
    await server.apply([
      crd('kustomize.toolkit.fluxcd.io/v1', 'Kustomization', {
        namespaced: true,
      }),
      crd('source.toolkit.fluxcd.io/v1', 'GitRepository', {
        namespaced: true,
        plural: 'gitrepositories',
      }),
      ...withCrds(trackedEstate(fluxLabels('main'))),
      kustomization('main', { suspend: true }),
      gitRepository('git'),
    ]);
  });
  afterEach(() => estate?.stop());
  afterAll(() => server?.stop());

  /** Follows the estate with the role that `rbac` prints, less some groups. */
  async function follow(isGranted: (group: string) => boolean) {
    const platform = await platformOf(demoFiles());
    const { role } = leastRole(platform, [], { name: 'portal' });
    const rules = role.rules.filter(rule => rule.apiGroups.every(isGranted));
    await server.grant({ ...role, rules });
    const assessor = new Assessor('prod');
    estate = new LiveEstate({
      transport: kubeconfigTransport({
        path: server.kubeconfig,
        context: 'portal',
      }),
      plan: planFor(platform),
      onReading(reading) {
        if ('error' in reading) return;
        assessor.receive(reading);
        // The clock stands still, so only a change can have a verdict made again.
        atOnce(assessor.assess({ platform, now: new Date(0) }));
      },
    });
    const { id } = platform.apis.find(
      ({ kind }) => kind === 'GrafanaProvisioningConnection',
    )!;
    return (step: string, code: string) =>
      eventually(async () => {
        const readiness = assessor.assessment?.apis[id];
        expect(readiness?.next).toContain(step);
        expect(readiness?.findings.map(finding => finding.code)).toEqual([
          'defect-unfixed',
          code,
        ]);
      });
  }

  it('says nothing of Flux without permission to read it', async () => {
    const expectVerdict = await follow(group => !group.endsWith('fluxcd.io'));
    await expectVerdict('move function-grafana', 'pin-drift');
  });

  it('follows changes to a Kustomization and to its source', async () => {
    const expectVerdict = await follow(() => true);
    await expectVerdict('resume Kustomization', 'delivery-stuck');

    await server.apply([kustomization('main', {}, notReady('Progressing'))]);
    await expectVerdict('under way', 'pin-drift');

    await server.apply([gitRepository('git', {}, notReady('Failed'))]);
    await expectVerdict('GitRepository flux-system/git', 'delivery-stuck');

    await server.delete([kustomization('main')]);
    await expectVerdict('move function-grafana', 'pin-drift');
  });
});
