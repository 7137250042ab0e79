import {
  coreServices,
  createServiceFactory,
} from '@backstage/backend-plugin-api';
import { mockCredentials } from '@backstage/backend-test-utils';
import { CONNECTION_API, REFUSAL } from 'api-readiness-test-support';
import { apiReadinessDetailsReadPermission } from 'backstage-plugin-api-readiness-common';
import { DEMO, startPlugin } from '../../__testUtils__/backend';
import { describeOnEachDatabase } from '../../__testUtils__/databases';
import {
  apiReadinessConditions as when,
  createApiReadinessConditionalDecision,
} from '../../permissions/rules';
import { DatabaseClock } from '../../state/DatabaseClock';
import { saveAssessment } from '../../__testUtils__/status';
import { openStores } from '../../state/openStores';
import { ReadinessService } from '../readiness/ReadinessService';
import { Answer } from './Answer';
import { AnswerCache, TIME_SLOT } from './AnswerCache';

jest.setTimeout(120_000);

const DETAILS = apiReadinessDetailsReadPermission.name;
const inNamespace = (namespace: string) =>
  createApiReadinessConditionalDecision(
    apiReadinessDetailsReadPermission,
    when.inNamespace({ namespaces: [namespace] }),
  );

/** Each user is in the group of the same name, but for a number at its end. */
const groups = createServiceFactory({
  service: coreServices.userInfo,
  deps: {},
  factory: () => ({
    getUserInfo: async ({ principal: { userEntityRef } }) => ({
      userEntityRef,
      ownershipEntityRefs: [
        userEntityRef.replace('user:', 'group:').replace(/\d$/, ''),
      ],
    }),
  }),
});

const ask = (plugin, url: string, known?, user = 'observability') =>
  plugin.call('get', url).set({
    authorization: mockCredentials.user.header(`user:default/${user}`),
    // As `fetch` sends them.
    ...(known && {
      'if-none-match': known.headers.etag,
      'cache-control': 'no-cache',
    }),
  });

let now: number;
beforeEach(() => {
  now = Math.floor(Date.now() / TIME_SLOT) * TIME_SLOT;
  jest.spyOn(Date, 'now').mockImplementation(() => now);
  jest.spyOn(DatabaseClock.prototype, 'now').mockImplementation(() => now);
});
afterEach(() => jest.restoreAllMocks());

describeOnEachDatabase('answers', open => {
  it('are reused by readers who see the same, on any replica, until something changes', async () => {
    const options = { knex: await open(), features: [groups] };
    const plugin = await startPlugin(DEMO, options);
    const replica = await startPlugin(DEMO, options);
    await plugin.sync();

    const builds = jest.spyOn(ReadinessService.prototype, 'getOverview');
    const first = await ask(plugin, '/overview').expect(200);
    expect(first.headers['cache-control']).toBe('private, no-cache');
    await ask(plugin, '/overview', first, 'observability2').expect(304);
    expect(builds).toHaveBeenCalledTimes(1);
    await ask(plugin, '/overview', first, 'data-services').expect(200);
    await ask(replica, '/overview', first).expect(304);

    for (const url of ['/overview', '/apis', '/incidents', '/instances']) {
      const whole = await ask(plugin, url).expect(200);
      plugin.policy[DETAILS] = inNamespace('risk');
      const own = await ask(plugin, url, whole).expect(200);
      await ask(plugin, url, own).expect(304);
      plugin.policy[DETAILS] = inNamespace('search');
      const other = await ask(plugin, url, own).expect(200);
      delete plugin.policy[DETAILS];
      expect(
        [whole, own, other].map(({ text }) => text.includes('"risk"')),
      ).toEqual([true, true, false]);
      expect(other.text).not.toContain(REFUSAL);
    }
    for (const url of [
      '/reviews',
      '/owner-actions',
      `/apis/${CONNECTION_API}/override`,
    ]) {
      const mine = await ask(plugin, url).expect(200);
      await ask(plugin, url, mine).expect(304);
      await ask(plugin, url, mine, 'data-services').expect(200);
    }
    plugin.policy['api-readiness.read'] = { result: 'DENY' };
    await ask(plugin, '/overview', first).expect(403);
    delete plugin.policy['api-readiness.read'];

    const evidence = await ask(replica, '/evidence');
    await plugin
      .call('post', `/evidence/${evidence.body.items[0].id}/pin`)
      .send({ pinned: true })
      .expect(200);
    await ask(replica, '/evidence', evidence).expect(200);
    await Promise.all([plugin.backend.stop(), replica.backend.stop()]);
  });

  it('follow a live estate, but not each write of it, and notice its silence', async () => {
    const knex = await open();
    const plugin = await startPlugin(
      { estates: [{ name: 'e', kubeconfig: { path: '/no/such/file' } }] },
      { knex },
    );
    const stores = await openStores({
      getClient: async () => knex,
    });
    const lease = { estate: 'e', holder: 'a' };
    await stores.leases.take(lease);
    const write = (packages: object[] = []) => {
      const observedAt = new Date((now += 1000)).toISOString();
      const times = { observedAt, judgedAt: observedAt };
      const assessment = {
        ...times,
        packages,
        apis: {},
        verdictBases: {},
        incidents: [],
      };
      return saveAssessment(stores, lease, assessment);
    };

    await write();
    const first = await ask(plugin, '/overview').expect(200);
    await write();
    await ask(plugin, '/overview', first).expect(304);
    now += TIME_SLOT;
    const aged = await ask(plugin, '/overview', first).expect(200);
    await write([{ name: 'fn' }]);
    const changed = await ask(plugin, '/overview', aged).expect(200);

    now += 119_500;
    await ask(plugin, '/overview', changed).expect(304);
    now += 1000;
    const silent = await ask(plugin, '/overview', changed).expect(200);
    expect(silent.body.estates[0].error.message).toMatch(/No backend/);
    await write([{ name: 'fn' }]);
    const { body } = await ask(plugin, '/overview');
    expect(body.estates[0].error).toBeUndefined();
    await plugin.backend.stop();
  });
});

describe('AnswerCache', () => {
  it('shares a build, keeps no failure, and stays within its size', async () => {
    const cache = new AnswerCache(250);
    const build = jest.fn(async () => new Answer('x'.repeat(100)));
    const get = (key: string) => cache.get(key, '1', build);
    build.mockRejectedValueOnce(new Error('Down'));
    await expect(get('a')).rejects.toThrow('Down');
    await Promise.all([get('a'), get('a')]);
    expect(build).toHaveBeenCalledTimes(2);
    for (const key of ['b', 'c', 'b', 'a']) await get(key);
    expect(build).toHaveBeenCalledTimes(5);
  });
});
