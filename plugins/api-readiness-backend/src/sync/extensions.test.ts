import { createBackendModule } from '@backstage/backend-plugin-api';
import { AuthorizeResult } from '@backstage/plugin-permission-common';
import { DATABASE_API } from 'api-readiness-test-support';
import { apiReadinessDetailsReadPermission } from 'backstage-plugin-api-readiness-common';
import { apiReadinessExtensionPoint } from 'backstage-plugin-api-readiness-node';
import { DEMO, demoEstate, startPlugin } from '../__testUtils__/backend';
import {
  apiReadinessConditions,
  createApiReadinessConditionalDecision,
} from '../permissions/rules';

const TOKEN = `ghp_${'a'.repeat(36)}`;
const fail = () => {
  throw new Error(`no ${TOKEN}`);
};

let plugin;
async function start(estate, add) {
  const module = createBackendModule({
    pluginId: 'api-readiness',
    moduleId: 'test',
    register: env =>
      env.registerInit({
        deps: { readiness: apiReadinessExtensionPoint },
        init: async ({ readiness }) => add(readiness),
      }),
  });
  plugin = await startPlugin(
    { ...DEMO, estates: [demoEstate(estate)] },
    { features: [module] },
  );
  await plugin.sync();
}
afterEach(() => plugin?.backend.stop());

const cell = async (api = DATABASE_API) =>
  Object.values((await plugin.get(`/apis/${api}`)).estates)[0];

describe("a module's check", () => {
  it('shows its details only to those who may read them', async () => {
    await start('prod-us', readiness => {
      readiness.addCheck({ id: 'broken', run: fail });
      readiness.addCheck({
        id: 'mine',
        run: ({ instances }) => [
          {
            code: 'found',
            effect: 'notice',
            message: 'Seen.',
            step: { who: 'Owner', action: 'act.' },
            instances: instances.unhealthy,
            details: [{ summary: 'About the estate' }],
          },
        ],
      });
    });
    const shown = async () =>
      (await cell()).findings
        .slice(-2)
        .map(({ code, details, detailsWithheld }) => [
          code,
          details?.map(
            detail => detail.namespace ?? detail.error ?? detail.summary,
          ),
          detailsWithheld,
        ]);
    expect(await shown()).toEqual([
      ['check-failed', ['no [redacted]'], undefined],
      ['mine/found', ['About the estate', 'billing', 'search'], undefined],
    ]);

    const { name } = apiReadinessDetailsReadPermission;
    plugin.policy[name] = createApiReadinessConditionalDecision(
      apiReadinessDetailsReadPermission,
      apiReadinessConditions.inNamespace({ namespaces: ['billing'] }),
    );
    expect(await shown()).toEqual([
      ['check-failed', undefined, true],
      ['mine/found', ['billing'], true],
    ]);
    plugin.policy[name] = { result: AuthorizeResult.DENY };
    expect((await shown())[1]).toEqual(['mine/found', undefined, true]);
  });
});

describe("a module's vendor observer", () => {
  const QUEUE_API = 'messagequeues.platform.example.org';
  const reporting = (revision, reportOn) => () => ({ revision, reportOn });
  const healthy = {
    refresh: async () => {},
    viewFrom: reporting('1', ({ picked }) => ({
      kind: 'Thing',
      name: picked.id,
      state: 'ready',
      summary: `Up ${TOKEN}`,
    })),
  };
  const fields = { id: [['metadata', 'name']] };
  const vendorNode = async api =>
    (await plugin.get(`/instances?api=${api}`)).items[0].nodes.find(
      node => node.vendor,
    );

  it('adds a node, and when it fails, leaves only its own kinds unknown', async () => {
    const rds = {
      ...healthy,
      fields,
      vendor: 'RDS',
      kinds: [{ group: 'rds.aws.upbound.io', kind: 'Instance' }],
    };
    await start('staging', readiness => {
      readiness.addVendorObserver(rds);
      readiness.addVendorObserver({
        ...healthy,
        fields,
        vendor: 'SQS',
        kinds: [{ group: 'sqs.aws.m.upbound.io', kind: 'Queue' }],
      });
    });
    expect(await vendorNode(DATABASE_API)).toMatchObject({
      vendor: 'RDS',
      name: 'search-index',
      state: 'ready',
      summary: 'Up [redacted]',
    });

    async function become(behaviour) {
      Object.assign(rds, healthy, behaviour);
      // The first run notices the new revision, and the second judges by it.
      await plugin.sync();
      await plugin.sync();
    }
    for (const [behaviour, error] of [
      [{ refresh: async () => fail() }, 'no [redacted]'],
      [{ viewFrom: () => undefined }, 'Its view is not valid'],
      [{ viewFrom: reporting('2', fail) }, 'no [redacted]'],
      [
        { viewFrom: reporting('3', () => ({ kind: 'Thing', state: 'fine' })) },
        'Its report is not valid at state',
      ],
    ]) {
      await become(behaviour);
      expect(await cell()).toMatchObject({
        verdict: 'unproven',
        findings: [
          {
            code: 'unreadable',
            effect: 'notice',
            details: [{ error: expect.stringContaining(error) }],
          },
        ],
      });
      expect((await cell(QUEUE_API)).verdict).toBe('usable');
    }
    await become({});
    expect(await cell()).toMatchObject({ verdict: 'usable', findings: [] });
  });
});

describe("a module's record source", () => {
  const issue = {
    project: 'PLAT',
    number: 7,
    title: `Leaked ${TOKEN}`,
    body: 'PostgresDatabase is slow.\n\n- [ ] It is fast',
    isOpen: true,
    labels: [],
  };

  it('adds records, and keeps them while it fails', async () => {
    const source = { name: 'tracker', read: async () => [issue] };
    await start('staging', readiness => readiness.addRecordSource(source));
    const records = async () =>
      (await plugin.get('/records')).items.filter(
        ({ type }) => type === 'issue',
      );
    expect(await records()).toMatchObject([
      {
        key: 'tracker:PLAT#7',
        title: 'Leaked [redacted]',
        criteria: [{ text: 'It is fast' }],
      },
    ]);

    for (const [read, error] of [
      [fail, 'no [redacted]'],
      [async () => 'issues', 'Its result is not valid'],
      [async () => Array(10_001).fill(issue), '<=10000'],
      [async () => [issue, issue], 'PLAT#7 twice'],
      [
        async () => [{ ...issue, url: 'file:///notes' }],
        'index 0 is not valid at url',
      ],
    ]) {
      source.read = read;
      await plugin.sync();
      expect((await plugin.get('/platform')).repositories[1]).toMatchObject({
        name: 'tracker',
        error: { detail: expect.stringContaining(error) },
      });
      expect([(await records()).length, (await cell()).verdict]).toEqual([
        1,
        'usable',
      ]);
    }

    source.read = async () => [{ ...issue, title: 'word '.repeat(1000) }];
    await plugin.sync();
    expect((await records())[0].title).toHaveLength(1000);
  });

  it("may not take a repository's name", async () => {
    plugin = undefined;
    await expect(
      start('staging', readiness =>
        readiness.addRecordSource({ name: 'platform', read: fail }),
      ),
    ).rejects.toThrow("already the name of a module's record source");
  });
});
