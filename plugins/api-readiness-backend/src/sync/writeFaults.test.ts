import {
  connection,
  CONNECTION_API,
  grafanaEstate,
  writeFiles,
} from 'api-readiness-test-support';
import type { Knex } from 'knex';
import { describeOnEachDatabase } from '../__testUtils__/databases';
import { healthy, Lab } from '../__testUtils__/Lab';
import { startPlugin } from '../__testUtils__/backend';
import { InstanceStore } from '../state/InstanceStore';

jest.setTimeout(180_000);

const FULL =
  "The disk of the portal's database is full, so new readings are not stored.";
const usable = [...grafanaEstate(), ...healthy];
const grown = [
  ...usable,
  ...Array.from({ length: 100 }, (_, i) => connection(`team/c-${i}`)).flat(),
];

/** SQLite really runs out of pages. PostgreSQL gives its error for a full disk, on writes to these tables. Returns the cure. */
async function fillDisk(knex: Knex, tables: string[]) {
  if (knex.client.dialect !== 'postgresql') {
    await knex.raw('VACUUM');
    await knex.raw('PRAGMA max_page_count = 1');
    return () => knex.raw('PRAGMA max_page_count = 1000000');
  }
  await knex.raw(
    "create function refuse() returns trigger language plpgsql as $$ begin raise 'No space left on device' using errcode = '53100'; end $$",
  );
  for (const table of tables)
    await knex.raw(
      'create trigger refuse before insert or update on ?? execute function refuse()',
      [table],
    );
  return () => knex.raw('drop function refuse cascade');
}

describeOnEachDatabase('a full disk', open => {
  let lab: Lab;
  beforeEach(async () => {
    lab = new Lab(await open());
    await lab.start(usable);
  });
  afterEach(() => lab.stop());
  const cell = async (plugin = lab.plugin) =>
    (await plugin.get(`/apis/${CONNECTION_API}`)).estates.lab;

  it('makes the estate unknown at once, until a write works', async () => {
    expect((await cell()).verdict).toBe('usable');
    const free = await fillDisk(lab.knex, ['estates']);
    lab.save(grown);
    await lab.plugin.sync();
    expect(await cell()).toMatchObject({
      verdict: 'unknown',
      reason: `This estate cannot be read. ${FULL}`,
      next: "Portal operator: free some space on the database's disk.",
      lastKnown: { verdict: 'usable' },
    });
    const { apiVersion, kind } = healthy[0];
    const { body } = await lab.plugin
      .call('post', '/preflight')
      .send({ estate: 'lab', request: { apiVersion, kind } });
    expect(body.reasons).toContainEqual(
      expect.objectContaining({ code: 'estate-unknown', effect: 'blocks' }),
    );

    await free();
    await lab.plugin.sync();
    expect(await cell()).toMatchObject({
      verdict: 'usable',
      instances: { healthy: 101 },
    });
  });

  it('is seen by other replicas, if a small write still works', async () => {
    const other = await startPlugin(
      {
        repositories: [{ path: lab.repository }],
        estates: [{ name: 'lab', snapshot: lab.snapshot }],
      },
      { knex: lab.knex },
    );
    jest
      .spyOn(InstanceStore.prototype, 'applyRows')
      .mockRejectedValue(new Error('Refused'));
    lab.save(grown);
    await lab.plugin.sync();
    const during = await cell(other);
    jest.restoreAllMocks();
    await lab.plugin.sync();
    const after = await cell(other);
    await other.backend.stop();
    expect([during.reason, after.verdict]).toEqual([
      'This estate cannot be read. The portal could not store its latest reading.',
      'usable',
    ]);
  });

  it('is an error of a repository whose content it refuses', async () => {
    const error = async () =>
      (await lab.plugin.get('/platform')).repositories[0].error?.message;
    expect(await error()).toBeUndefined();
    const free = await fillDisk(lab.knex, ['repositories']);
    writeFiles(lab.repository, {
      'backlog/tasks/task-900.md': `---\nid: PLAT-900\ntitle: Long\n---\n${'Some words. '.repeat(20_000)}`,
    });
    await lab.plugin.sync();
    expect(await error()).toBe(FULL);
    await free();
    await lab.plugin.sync();
    expect(await error()).toBeUndefined();
  });
});
