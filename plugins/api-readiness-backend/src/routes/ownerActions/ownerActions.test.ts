import { mockCredentials } from '@backstage/backend-test-utils';
import {
  CONNECTION_API,
  DATABASE_API,
  demoFiles,
  GitRepository,
  suiteScratch,
} from 'api-readiness-test-support';
import { apiReadinessDetailsReadPermission } from 'backstage-plugin-api-readiness-common';
import { DEMO } from '../../__testUtils__/backend';
import { startAsOwner } from '../../__testUtils__/owners';
import {
  apiReadinessConditions,
  createApiReadinessConditionalDecision,
} from '../../permissions/rules';

jest.setTimeout(120_000);

const mark = { type: 'mark-unusable', api: CONNECTION_API, reason: 'No' };

describe("an owner's action on a local folder", () => {
  const scratch = suiteScratch();
  let checkout: GitRepository;
  let plugin;
  beforeAll(async () => {
    checkout = new GitRepository(scratch.folder());
    checkout.commit(
      'Add',
      Object.fromEntries(
        Object.entries(demoFiles()).map(([path, text]) => [
          `our platform/${path}`,
          /^(?:api-readiness|backlog)/.test(path)
            ? `\uFEFF${text.trimEnd().replaceAll('\n', '\r\n')}`
            : text,
        ]),
      ),
    );
    plugin = await startAsOwner({
      repositories: [{ path: `${checkout.root}/our platform` }],
      estates: [...DEMO.estates, { name: 'lost', snapshot: '/no/such/file' }],
    });
  });
  beforeEach(() => {
    plugin.groups.splice(1);
    Object.keys(plugin.policy).forEach(name => delete plugin.policy[name]);
  });
  afterAll(() => plugin.backend.stop());

  async function apply(action) {
    const preview = await plugin.preview(action);
    expect(preview.failure).toBeUndefined();
    checkout.git(
      '-C',
      'our platform',
      'apply',
      scratch.file('a.patch', preview.manual.patch),
    );
    await plugin.sync();
    return preview;
  }
  const failureOf = async (namespace: string) =>
    (await plugin.get(`/evidence?api=${DATABASE_API}&namespace=${namespace}`))
      .items[0].id;

  it('is for members of the owner alone, though the policy allows all', async () => {
    const foreign = { ...mark, api: DATABASE_API };
    const { mayActOn } = await plugin.get('/owner-actions');
    expect(
      [CONNECTION_API, DATABASE_API].map(id => mayActOn.includes(id)),
    ).toEqual([true, false]);
    await plugin
      .call('post', '/owner-actions/preview')
      .send({ action: foreign })
      .expect(403);
    await plugin
      .call('post', '/owner-actions')
      .send({ action: foreign, revision: '' })
      .expect(403);
    expect(plugin.audited.at(-1).slice(0, 2)).toEqual(['owner-action', 'fail']);
    await plugin
      .call('post', '/owner-actions/preview')
      .set('authorization', mockCredentials.service.header())
      .send({ action: mark })
      .expect(403);
    plugin.policy['api-readiness.change'] = { result: 'DENY' };
    expect((await plugin.get('/owner-actions')).mayActOn).toEqual([]);
  });

  it('refuses a credential, a broken register, an unknown estate and a past day', async () => {
    const pasted = await plugin.preview({
      ...mark,
      reason: 'Use postgres://app:Zx81kqPw77ab@db.example.org/app',
    });
    expect(pasted.failure.code).toBe('credential');
    expect(JSON.stringify(pasted)).not.toContain('Zx81kqPw77ab');
    const defect = {
      id: 'key-by-reference',
      apis: [CONNECTION_API],
      title: 'Twice',
      effect: 'blocks',
    };
    const twice = await plugin.preview({
      type: 'record-defect',
      from: {},
      defect,
    });
    expect([twice.failure.code, twice.manual, twice.problems]).toMatchObject([
      'register',
      undefined,
      [{ message: expect.stringContaining('used twice') }],
    ]);
    for (const more of [{ estates: ['stagng'] }, { until: '2020-01-01' }])
      await plugin
        .call('post', '/owner-actions/preview')
        .send({ action: { ...mark, ...more } })
        .expect(400);
  });

  it('foretells each verdict, and claims none for an estate that cannot be read', async () => {
    const { verdicts, notChecked } = await apply(mark);
    expect([verdicts, notChecked]).toMatchObject([
      [{ estate: 'staging', from: 'unproven', to: 'blocked' }],
      [{ estate: 'lost' }],
    ]);
    expect(
      (await plugin.get(`/apis/${CONNECTION_API}`)).estates.staging.reason,
    ).toBe(verdicts[0].reason);
    await apply({ type: 'lift-unusable', api: CONNECTION_API });
    expect(checkout.git('status', '--short')).toBe('');
  });

  it('drafts a defect that is masked, within details.read, and that its failure then matches', async () => {
    plugin.groups.push('group:default/data-services');
    const from = { failure: await failureOf('search') };
    const url = `/owner-actions/draft?failure=${from.failure}`;
    const defect = await plugin.get(url);
    expect(JSON.stringify(defect)).not.toContain('111122223333');
    await apply({ type: 'record-defect', from, defect });
    expect(
      (await plugin.get(`/apis/${DATABASE_API}`)).estates['prod-us'].findings,
    ).toContainEqual(
      expect.objectContaining({ code: 'defect-observed', defect: defect.id }),
    );

    const [incident] = (await plugin.get('/incidents')).items;
    const ofIncident = () =>
      plugin.get(`/owner-actions/draft?incident=${incident.id}`);
    expect(await ofIncident()).toMatchObject({
      apis: incident.apis,
      estates: ['prod-us'],
      signature: expect.stringContaining('ProviderConfig'),
    });
    plugin.policy[apiReadinessDetailsReadPermission.name] =
      createApiReadinessConditionalDecision(
        apiReadinessDetailsReadPermission,
        apiReadinessConditions.inNamespace({ namespaces: ['checkout'] }),
      );
    await plugin.call('get', url).expect(403);
    expect((await ofIncident()).signature).toBeUndefined();
  });

  it('ticks a criterion with its proof, and none without one', async () => {
    plugin.groups.push('group:default/platform');
    const tickOf = async (kind: string) => {
      const api = (await plugin.get('/apis')).items.find(
        one => one.kind === kind,
      );
      const { recordKey, number } = api.openCriteria.find(
        ({ provable }) => provable,
      );
      return {
        type: 'tick-criterion',
        api: api.id,
        recordKey,
        criterion: number,
      };
    };
    expect(
      (await plugin.preview(await tickOf('GrafanaProvisioningConnection')))
        .failure.message,
    ).toMatch(/^No proof/);
    const tick = await tickOf('MessageQueue');
    const { files, notChecked } = await apply(tick);
    expect([files[0].diff, notChecked]).toEqual([
      expect.stringMatching(/\+- \[x\] #2[^]*\+.*`staging`/),
      [],
    ]);
    expect(
      (await plugin.get(`/apis/${tick.api}`)).openCriteria.map(
        ({ number }) => number,
      ),
    ).not.toContain(2);
    expect((await plugin.preview(tick)).failure.code).toBe('unchanged');
  });
});
