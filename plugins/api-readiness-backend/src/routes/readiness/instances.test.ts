import fs from 'node:fs';
import path from 'node:path';
import {
  crd,
  DEMO_PLATFORM,
  erroring,
  grafanaEstate,
  installed,
  listOf,
  NO_PROVIDER_CONFIG,
  REFUSAL,
  repository,
  REPOSITORY_API,
  suiteScratch,
} from 'api-readiness-test-support';
import { startPlugin } from '../../__testUtils__/backend';

const scratch = suiteScratch();

async function start(objects: object[], repositoryPath = DEMO_PLATFORM) {
  const snapshot = path.join(scratch.folder(), 'lab.yaml');
  fs.writeFileSync(snapshot, listOf(objects));
  const plugin = await startPlugin({
    repositories: [{ path: repositoryPath }],
    estates: [{ name: 'lab', snapshot }],
  });
  await plugin.sync();
  return plugin;
}

it("lists only an incident's instances, among 22 other failures", async () => {
  const failing = (id: string, error: string) =>
    repository(id, 300, { child: erroring(error, 90) });
  const { get, backend } = await start([
    ...grafanaEstate(),
    ...Array.from({ length: 22 }, (_, index) =>
      failing(`a/other-${index}`, REFUSAL),
    ).flat(),
    ...['y/one', 'z/two'].flatMap(id => failing(id, NO_PROVIDER_CONFIG)),
  ]);
  const { id } = (await get('/incidents')).items.find(
    ({ instances }) => instances === 2,
  );
  const list = (query: string) =>
    get(`/instances?api=${REPOSITORY_API}&${query}`);
  expect((await list('state=failing')).total).toBe(24);

  const first = await list(`incident=${id}&limit=1`);
  expect(first).toMatchObject({ total: 2, items: [{ name: 'one' }] });
  expect(first.items[0].diagnosis.summary).toContain('ProviderConfig');
  expect(await list(`incident=${id}&cursor=${first.nextCursor}`)).toMatchObject(
    { items: [{ name: 'two' }] },
  );
  expect((await list(`incident=${id}&namespace=z`)).total).toBe(1);
  expect((await list('incident=ended')).total).toBe(0);
  await backend.stop();
});

it("serves the form of an instance's own version", async () => {
  const definition = crd('a.example.org/v1', 'Widget', {
    versions: ['v1', 'v1alpha1'],
  });
  for (const version of definition.spec.versions) {
    const properties = { [`${version.name}Size`]: { type: 'string' } };
    version.schema.openAPIV3Schema = {
      type: 'object',
      properties: { spec: { type: 'object', properties } },
    };
  }
  const { get, call, backend } = await start(
    [installed(definition)],
    scratch.folder({ 'widget.json': JSON.stringify(definition) }),
  );
  const form = '/apis/widgets.a.example.org/form?estate=lab';
  const fieldsAt = async (query: string) =>
    (await get(form + query)).root.fields[1].fields.map(({ name }) => name);
  expect(await fieldsAt('')).toEqual(['v1Size']);
  expect(await fieldsAt('&version=v1alpha1')).toEqual(['v1alpha1Size']);
  await call('get', `${form}&version=v0`).expect(404, /Version v0/);
  await backend.stop();
});
