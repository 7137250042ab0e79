import fs from 'node:fs';
import {
  coreServices,
  createServiceFactory,
} from '@backstage/backend-plugin-api';
import { actionsRegistryServiceRef } from '@backstage/backend-plugin-api/alpha';
import { mockCredentials, mockServices } from '@backstage/backend-test-utils';
import { actionsRegistryServiceMock } from '@backstage/backend-test-utils/alpha';
import { notificationService } from '@backstage/plugin-notifications-node';
import {
  connection,
  CONNECTION_API,
  demoFiles,
  erroring,
  grafanaEstate,
  grafanaFunction,
  listOf,
  plantedKey,
  REFUSAL,
  suiteScratch,
  writeFiles,
} from 'api-readiness-test-support';
import { apiReadinessReviewPermission } from 'backstage-plugin-api-readiness-common';
import { demoEstate, startPlugin } from '../__testUtils__/backend';
import { describeOnEachDatabase } from '../__testUtils__/databases';
import {
  apiReadinessConditions as when,
  createApiReadinessConditionalDecision,
} from '../permissions/rules';

jest.setTimeout(90_000);

const NARROWING = 'narrowing:key-in-composed-connection';
const OWNER = 'group:default/observability';
const DENY = { result: 'DENY' };
const scratch = suiteScratch();
const provide = (service, value) =>
  createServiceFactory({ service, deps: {}, factory: () => value });
const refused = [
  ...grafanaEstate('old'),
  ...connection('team/git', { child: erroring(`${REFUSAL} in stacks-481516`) }),
];

describeOnEachDatabase('reviews, evidence, history and notifications', open => {
  let plugin;
  let knex;
  let repository;
  let snapshot;
  let send;
  let audit;
  let actions;

  async function start(more = {}) {
    const auditor = {
      createEvent: async ({ eventId, meta }) => ({
        success: async () => audit.push([eventId, meta, 'done']),
        fail: async () => audit.push([eventId, meta, 'failed']),
      }),
    };
    actions = actionsRegistryServiceMock();
    plugin = await startPlugin(
      {
        repositories: [{ path: repository }],
        estates: [{ name: 'lab', snapshot }, demoEstate('staging')],
        notifications: { settle: '0s' },
        ...more,
      },
      {
        knex,
        features: [
          provide(notificationService, { send }),
          provide(coreServices.auditor, auditor),
          provide(actionsRegistryServiceRef, actions),
          provide(
            coreServices.userInfo,
            mockServices.userInfo({ ownershipEntityRefs: [OWNER] }),
          ),
        ],
      },
    );
    await plugin.sync();
  }
  async function restart(more?) {
    await plugin.backend.stop();
    await start(more);
  }
  async function become(objects) {
    fs.writeFileSync(snapshot, listOf(objects));
    await plugin.sync();
  }
  const item = async (id = NARROWING) =>
    (await plugin.get(`/reviews?id=${id}`)).items[0];
  const review = ({ id, contentHash }, more = {}) =>
    plugin
      .call('post', '/reviews')
      .send({ subject: id, contentHash, outcome: 'endorsed', ...more });
  const only = conditions =>
    createApiReadinessConditionalDecision(
      apiReadinessReviewPermission,
      conditions,
    );
  const titles = () =>
    send.mock.calls
      .splice(0)
      .map(
        ([{ recipients, payload }]) =>
          `${recipients.entityRef}: ${payload.title}`,
      );

  beforeEach(async () => {
    [knex, send, audit] = [await open(), jest.fn(), []];
    repository = scratch.folder(demoFiles());
    snapshot = scratch.file('lab.json', listOf(refused));
    await start();
  });
  afterEach(() => plugin.backend.stop());

  it("lists the caller's own items unless asked for all", async () => {
    const owners = async query =>
      new Set(
        (await plugin.get(`/reviews${query}`)).items.flatMap(
          found => found.owners,
        ),
      );
    expect([await owners(''), await owners('?scope=all')]).toEqual([
      new Set([OWNER]),
      new Set([OWNER, 'group:default/platform']),
    ]);
  });

  it('records a review with its author, audits it, and shows it on the API', async () => {
    const key = plantedKey();
    await review(await item(), { comment: `Fine\u0000 ${key.pem}` }).expect(
      201,
    );
    await restart();
    expect((await item()).reviews).toMatchObject([
      { author: 'user:default/mock', comment: 'Fine\u0000 [redacted]' },
    ]);
    expect(
      (await plugin.get('/reviews')).items.map(({ id }) => id),
    ).not.toContain(NARROWING);
    expect(
      (await plugin.get(`/apis/${CONNECTION_API}`)).narrowings[0].review,
    ).toMatchObject({ last: { author: 'user:default/mock' }, overdue: false });
    expect(audit).toMatchObject([
      ['review', { subject: NARROWING, outcome: 'endorsed' }, 'done'],
    ]);
    expect(key.isIn(JSON.stringify(audit))).toBe(false);
  });

  it('loses none of many simultaneous reviews', async () => {
    const read = await item();
    const comments = [...'abcdefgh'];
    await Promise.all(
      comments.map(comment => review(read, { comment }).expect(201)),
    );
    expect((await item()).reviews.map(({ comment }) => comment).sort()).toEqual(
      comments,
    );
  });

  it('refuses a review of what has changed, and one by anybody but an owner', async () => {
    const read = await item();
    await review(read, { outcome: 'changes-requested', comment: ' ' }).expect(
      400,
    );
    await review(read, { author: 'user:default/other' }).expect(400);
    await review({ ...read, id: 'narrowing:none' }).expect(404);
    await review(read)
      .set('authorization', mockCredentials.service.header())
      .expect(403);
    plugin.policy['api-readiness.review'] = only(
      when.isApiOwner({ claims: ['group:default/platform'] }),
    );
    await review(read).expect(403);
    expect((await item()).mayReview).toBe(false);

    plugin.policy['api-readiness.review'] = only(
      when.isApiOwner({ claims: [OWNER] }),
    );
    writeFiles(repository, {
      'api-readiness.yaml': demoFiles()['api-readiness.yaml'].replace(
        'permanent',
        'temporary',
      ),
    });
    await plugin.sync();
    await review(read).expect(409);
    expect([(await item()).reviews, audit.map(event => event[2])]).toEqual([
      [],
      Array(4).fill('failed'),
    ]);
    await review(await item()).expect(201);
  });

  it('keeps a failure past its object and a restart, and once if it returns', async () => {
    const [first] = (await plugin.get('/evidence')).items;
    await become(grafanaEstate());
    await restart();
    expect((await plugin.get('/evidence?state=ended')).items).toMatchObject([
      { ...first, ongoing: false },
    ]);
    await become(refused);
    expect((await plugin.get('/evidence')).items).toMatchObject([
      { firstSeen: first.firstSeen, ongoing: true },
    ]);
    const { markdown } = await plugin.get(`/evidence/${first.id}/export`);
    expect(
      [first.message, markdown].map(text => text.includes('481516')),
    ).toEqual([true, false]);
  });

  it('forgets failures past the cap and the retention, but not a pinned one', async () => {
    await become([
      ...refused,
      ...['a', 'b', 'c'].flatMap(name =>
        connection(`team/${name}`, { child: erroring('quota') }),
      ),
    ]);
    const { id } = (await plugin.get('/evidence')).items.find(
      ({ name }) => name === 'a',
    );
    await plugin
      .call('post', `/evidence/${id}/pin`)
      .send({ pinned: true })
      .expect(200);
    await restart({ evidence: { maxItems: 2, retentionDays: 1 } });
    const messages = async () =>
      (await plugin.get('/evidence')).items
        .map(({ message }) => message.slice(0, 5))
        .sort();
    expect(await messages()).toEqual(['creat', 'quota', 'quota']);

    await become(grafanaEstate());
    await knex('failures').update({ last_seen: '2020-01-01T00:00:00.000Z' });
    await plugin.sync();
    expect((await plugin.get('/evidence')).items).toMatchObject([
      { id, pinnedBy: 'user:default/mock' },
    ]);
  });

  it('guards evidence as it does instances', async () => {
    const [{ id }] = (await plugin.get('/evidence')).items;
    plugin.policy['api-readiness.review'] = DENY;
    await plugin
      .call('post', `/evidence/${id}/pin`)
      .send({ pinned: true })
      .expect(403);
    plugin.policy['api-readiness.details.read'] = only(
      when.inNamespace({ namespaces: ['other'] }),
    );
    expect(await plugin.get('/evidence')).toEqual({
      items: [],
      total: 0,
      restricted: true,
    });
    await plugin.call('get', `/evidence/${id}/export`).expect(403);
  });

  it('keeps the history of verdicts, outages and packages', async () => {
    fs.rmSync(snapshot);
    await plugin.sync();
    await become(grafanaEstate());
    await restart();
    expect(
      (await plugin.get(`/history?api=${CONNECTION_API}&estate=lab`)).items,
    ).toMatchObject([
      {
        verdict: 'unproven',
        packageChanges: [
          { from: grafanaFunction('old'), to: grafanaFunction('pinned') },
        ],
      },
      { verdict: 'unknown', until: expect.any(String) },
      { verdict: 'blocked', until: expect.any(String) },
    ]);
  });

  it('notifies owners of each event once, through an outage, a restart and a failed send', async () => {
    expect(titles()).toEqual([
      `${OWNER}: GrafanaProvisioningConnection is blocked on lab`,
      `${OWNER}: GrafanaProvisioningConnection is retrying a refused call on lab`,
      `${OWNER}: 5 reviews are due`,
      'group:default/platform: Proof seen: One queue is healthy on a real estate',
      'group:default/platform: 2 reviews are due',
    ]);
    fs.rmSync(snapshot);
    await restart();
    await become(refused);
    expect(titles()).toEqual([]);

    send.mockRejectedValueOnce(new Error('Request failed with status 503'));
    await become(grafanaEstate());
    await plugin.sync();
    await plugin.sync();
    expect(
      new Set(send.mock.calls.map(([{ payload }]) => payload.scope)).size,
    ).toBe(1);
    expect(titles()).toEqual(
      Array(2).fill(
        `${OWNER}: GrafanaProvisioningConnection is unproven on lab`,
      ),
    );
  });

  it('does not keep trying where there is no notifications plugin', async () => {
    send
      .mockReset()
      .mockRejectedValue(new Error('Request failed with status 404'));
    await become(grafanaEstate());
    await plugin.sync();
    expect(send).toHaveBeenCalledTimes(1);
  });

  it("offers read-only actions, with the caller's permissions", async () => {
    const invoke = async (name, input) =>
      (
        await actions.invoke({
          id: `test:${name}`,
          input,
          credentials: mockCredentials.user('user:default/agent'),
        })
      ).output;
    const [{ apiVersion, kind, spec }] = connection('team/new');
    const manifest = JSON.stringify({
      apiVersion,
      kind,
      metadata: { name: 'new' },
      spec,
    });
    plugin.callers.length = 0;
    plugin.policy['api-readiness.details.read'] = DENY;
    const api = await invoke('get-readiness', { api: kind.toLowerCase() });
    expect([
      api.estates.lab.verdict,
      JSON.stringify(api).includes(REFUSAL),
    ]).toEqual(['blocked', false]);
    expect(
      await invoke('preflight-manifest', { estate: 'lab', manifest }),
    ).toMatchObject({ allowed: false });
    expect(
      (await invoke('list-open-criteria', { api: CONNECTION_API })).criteria,
    ).toMatchObject([{ number: 3 }]);
    expect(new Set(plugin.callers.map(caller => caller.userEntityRef))).toEqual(
      new Set(['user:default/agent']),
    );
    expect(
      (await actions.list()).actions.every(
        action => action.attributes.readOnly,
      ),
    ).toBe(true);
    plugin.policy['api-readiness.read'] = DENY;
    await expect(invoke('list-open-criteria', {})).rejects.toThrow(
      'api-readiness.read',
    );
  });
});
