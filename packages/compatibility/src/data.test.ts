import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import {
  describeWith,
  PostgresServer,
  stopClock,
  suiteScratch,
} from 'api-readiness-test-support';
import { startBackend } from './__testUtils__/backend';
import { restorePostgres, restoreSqlite } from './__testUtils__/databases';
import { packageFile, RELEASES } from './__testUtils__/releases';
import { valueBreaks } from './__testUtils__/valueBreaks';

jest.setTimeout(120_000);

const scratch = suiteScratch();

/** What is nowhere but in the database. Not a word of it may change. */
const KEPT = ['/evidence', '/history'];
const REVIEWS = '/reviews?scope=all&include=settled';

function upgrades(release, restore) {
  const answers = release.read('data/answers.json');
  let knex;
  let inputs;
  let backend;

  const breaksIn = async (urls, inputText?) => {
    const breaks = [];
    for (const url of urls)
      breaks.push(
        ...valueBreaks(answers[url], await backend.get(url), inputText, url),
      );
    return breaks;
  };
  const reviewed = ({ items }) =>
    items
      .filter(item => item.reviews.length > 0)
      .map(({ id, contentHash, reasons, reviews }) => ({
        id,
        contentHash,
        isStale: reasons.includes('changed'),
        reviews,
      }));
  const ids = ({ items }) => items.map(({ id }) => id).sort();

  async function expectNothingLostOrRepeated() {
    for (const url of ['/evidence', '/instances'])
      expect(ids(await backend.get(url))).toEqual(ids(answers[url]));
    const { items } = await backend.get('/evidence');
    expect(
      valueBreaks(
        answers['/evidence'].items.map(({ lastSeen, ...rest }) => rest),
        items,
        release.inputText,
      ),
    ).toEqual([]);
    expect(
      valueBreaks(
        answers['/history'].items.filter(span => span.until),
        (await backend.get('/history')).items,
      ),
    ).toEqual([]);
    expect(
      valueBreaks(
        reviewed(answers[REVIEWS]),
        reviewed(await backend.get(REVIEWS)),
      ),
    ).toEqual([]);
    expect(backend.notifications).toEqual([]);
  }

  // It starts with its sources unreachable: the folder is empty.
  beforeEach(async () => {
    stopClock(release.now);
    inputs = scratch.folder();
    knex = await restore();
    backend = await startBackend(release, { inputs, knex });
  });
  afterEach(async () => {
    await backend?.stop();
    await knex?.destroy();
  });

  it('opens whole', async () => {
    expect(await breaksIn(Object.keys(answers), release.inputText)).toEqual([]);
    expect(await breaksIn(KEPT)).toEqual([]);
  });

  it('explains a denial from the stored roles', async () => {
    const call = release.read('data/explanation.json');
    expect(
      valueBreaks(call.answer, await backend.call(call), release.inputText),
    ).toEqual([]);
  });

  it('loses nothing while its sources stay unreachable', async () => {
    await backend.sync();
    const { items } = await backend.get('/estates');
    expect(items.filter(estate => !estate.error)).toEqual([]);
    expect(await breaksIn(['/records'], release.inputText)).toEqual([]);
    await expectNothingLostOrRepeated();
  });

  it('syncs with no failure doubled, no review made stale and nobody told again', async () => {
    release.copyInputs(inputs);
    await backend.sync();
    const { items } = await backend.get('/estates');
    expect(items.filter(estate => estate.error)).toEqual([]);
    await expectNothingLostOrRepeated();
    expect(ids(await backend.get(REVIEWS))).toEqual(
      expect.arrayContaining(ids(answers[REVIEWS])),
    );
    expect((await backend.get('/history')).total).toBe(
      answers['/history'].total,
    );

    // Silence proves something only if news is still told.
    const register = path.join(inputs, 'repository/api-readiness.yaml');
    const text = fs.readFileSync(register, 'utf8');
    fs.writeFileSync(register, text.replaceAll('title: ', 'title: Now '));
    await backend.sync();
    expect(backend.notifications).not.toEqual([]);
  });
}

describe.each(RELEASES)('the data of $version', release => {
  it('has its migrations unedited, and before any later one', () => {
    const released = release.read('data/migrations.json');
    const folder = packageFile(
      'backstage-plugin-api-readiness-backend',
      'migrations',
    );
    const checksums = fs
      .readdirSync(folder)
      .sort()
      .slice(0, Object.keys(released).length)
      .map(name => [
        name,
        createHash('sha256')
          .update(fs.readFileSync(path.join(folder, name)))
          .digest('hex'),
      ]);
    expect(Object.fromEntries(checksums)).toEqual(released);
  });

  describe('on SQLite', () => {
    upgrades(release, () =>
      restoreSqlite(
        release.text('data/sqlite.sql'),
        path.join(scratch.folder(), 'db.sqlite'),
      ),
    );
  });

  describeWith(...PostgresServer.programs)('on PostgreSQL', () => {
    let server;
    beforeAll(async () => {
      jest.useRealTimers();
      server = await PostgresServer.start();
    });
    afterAll(() => server?.stop());
    upgrades(release, () =>
      restorePostgres(release.text('data/postgres.sql'), server),
    );
  });
});
