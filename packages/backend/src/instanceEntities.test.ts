import path from 'node:path';
import { databaseServiceFactory } from '@backstage/backend-defaults/database';
import { schedulerServiceFactory } from '@backstage/backend-defaults/scheduler';
import { mockServices, startTestBackend } from '@backstage/backend-test-utils';
import catalogPlugin from '@backstage/plugin-catalog-backend';
import {
  DEMO_PLATFORM,
  eventually,
  PROJECT_ROOT,
  Scratch,
} from 'api-readiness-test-support';
import plugin from 'backstage-plugin-api-readiness-backend';
import catalogModule from 'backstage-plugin-catalog-backend-module-api-readiness';

const ANNOTATION = 'api-readiness/instance';
const snapshot = (name: string) =>
  path.join(PROJECT_ROOT, `examples/estates/${name}.yaml`);
const WAIT = 60_000;

describe('instances in a real catalog', () => {
  const scratch = new Scratch();
  const directory = scratch.folder({});
  let backend;
  afterAll(async () => {
    await backend?.stop();
    scratch.remove();
  });

  /** Only the catalog keeps its database, so the plugin remembers nothing of the run before. */
  async function restart(estates: Record<string, string>, enabled = true) {
    await backend?.stop();
    const data = {
      backend: {
        database: {
          client: 'better-sqlite3',
          connection: { directory },
          plugin: { 'api-readiness': { connection: ':memory:' } },
        },
      },
      apiReadiness: {
        repositories: [{ path: DEMO_PLATFORM }],
        estates: Object.entries(estates).map(([name, file]) => ({
          name,
          snapshot: snapshot(file),
        })),
        admins: ['user:default/mock'],
        workers: 0,
        tenants: [{ owner: 'shop', namespaces: ['checkout'] }],
        catalog: {
          templates: false,
          schedule: {
            frequency: { seconds: 1 },
            timeout: { minutes: 1 },
            scope: 'local',
          },
          instances: {
            enabled,
          },
        },
      },
    };
    backend = await startTestBackend({
      features: [
        catalogPlugin,
        plugin,
        catalogModule,
        databaseServiceFactory,
        schedulerServiceFactory,
        mockServices.rootConfig.factory({ data }),
      ],
    });
  }
  const get = async (url: string) =>
    (await fetch(`http://localhost:${backend.server.port()}/api${url}`)).json();
  const entities = () =>
    get('/catalog/entities?filter=kind=resource,spec.type=instance');
  const inCatalog = async () =>
    (await entities())
      .map(({ metadata }) => metadata.annotations[ANNOTATION])
      .sort();
  const onEstate = (estate: string) =>
    eventually(async () => {
      const { items } = await get(`/api-readiness/instances?estate=${estate}`);
      // Its API is known only once the repository has been read.
      expect(items.map(({ name }) => name)).toContain('login');
      return items.map(({ api, namespace, name }) =>
        [estate, api, namespace, name].filter(Boolean).join('/'),
      );
    }, WAIT);
  const expectInCatalog = (refs: string[]) =>
    eventually(
      async () => expect(await inCatalog()).toEqual(refs.sort()),
      WAIT,
    );

  it('relates them, outlasts an outage, notices what went while it was down, and can be turned off', async () => {
    await restart({ eu: 'prod-eu', us: 'prod-eu' });
    const [eu, us] = [await onEstate('eu'), await onEstate('us')];
    await expectInCatalog([...eu, ...us]);
    const orders = (await entities()).find(
      ({ metadata }) => metadata.title === 'orders (checkout, eu)',
    );
    const [, api] = orders.metadata.annotations[ANNOTATION].split('/');
    expect(
      orders.relations
        .map(({ type, targetRef }) => `${type} ${targetRef}`)
        .sort(),
    ).toEqual([
      `dependsOn api:api-readiness/${api}`,
      'dependsOn resource:api-readiness/eu',
      'ownedBy group:default/shop',
    ]);

    await restart({ eu: 'no-such-file', us: 'staging' });
    const left = await onEstate('us');
    expect(us.filter(ref => !left.includes(ref))).not.toEqual([]);
    await expectInCatalog([...eu, ...left]);

    await restart({ eu: 'prod-eu' }, false);
    await expectInCatalog([]);
  }, 400_000);
});
