import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import {
  describeWith,
  PostgresServer,
  stopClock,
  stopDatabaseClock,
  suiteScratch,
} from 'api-readiness-test-support';
import { startBackend } from './__testUtils__/backend';
import { restorePostgres, restoreSqlite } from './__testUtils__/databases';
import { GIT_HOST, restoreGitHost } from './__testUtils__/gitHost';
import { packageFile, RELEASES } from './__testUtils__/releases';
import { valueBreaks } from './__testUtils__/valueBreaks';

jest.setTimeout(120_000);

const scratch = suiteScratch();

/** What is nowhere but in the database. Not a word of it may change. */
const KEPT = ['/evidence', '/history'];
const REVIEWS = '/reviews?scope=all&include=settled';

const PENDING = ['/requests', '/owner-actions'];

const pullRequestsIn = ({ items, pending }) =>
  pending ??
  Object.fromEntries(items.map(({ id, pullRequest }) => [id, pullRequest]));

function upgrades(release, restore) {
  const answers = release.read('data/answers.json');
  let knex;
  let inputs;
  let host;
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
    for (const url of PENDING.filter(route => route in answers))
      expect(pullRequestsIn(await backend.get(url))).toEqual(
        pullRequestsIn(answers[url]),
      );
    expect(backend.notifications).toEqual([]);
  }

  // It starts with its estates and local repository unreachable: the folder is empty.
  beforeEach(async () => {
    stopClock(release.now);
    inputs = scratch.folder();
    host = await restoreGitHost(release);
    knex = await restore(file =>
      release.text(file).replaceAll(GIT_HOST, host.host),
    );
    backend = await startBackend(release, { inputs, knex, gitHost: host.host });
  });
  afterEach(async () => {
    await backend?.stop();
    await knex?.destroy();
    host?.stop();
  });

  it('opens whole, and explains a denial from the stored roles', async () => {
    expect(await breaksIn(Object.keys(answers), release.inputText)).toEqual([]);
    expect(await breaksIn(KEPT)).toEqual([]);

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

  // 0.1.0 followed no pull requests, and recorded no readers.
  if (!release.has('data/github.json')) return;

  it('goes on following its pull requests', async () => {
    const stages = async () => {
      await backend.sync();
      const { items } = await backend.get('/requests');
      return Object.fromEntries(items.map(({ name, stage }) => [name, stage]));
    };
    release.copyInputs(inputs);
    const before = {
      photos: 'open',
      logs: 'open',
      drafts: 'closed',
      videos: 'merged',
      media: 'ready',
      notes: 'awaited',
    };
    expect(await stages()).toEqual(before);

    host.merge(1);
    host.changes[1].state = 'open';
    host.close(6);
    stopClock(new Date(release.now.getTime() + 10 * 60_000));
    await stopDatabaseClock(knex);
    expect(await stages()).toEqual({
      ...before,
      photos: 'merged',
      drafts: 'open',
    });
    expect((await backend.get('/owner-actions')).pending).toEqual([]);
    expect((await backend.get('/requests')).total).toBe(6);
  });

  it('remembers who could read a credential when it was reviewed', async () => {
    const file = path.join(release.copyInputs(inputs), 'kubectl.yaml');
    const auditors = '- { kind: Group, name: auditors }';
    fs.writeFileSync(
      file,
      fs
        .readFileSync(file, 'utf8')
        .replace(
          auditors,
          `${auditors}\n      - { kind: Group, name: interns }`,
        ),
    );
    fs.utimesSync(file, release.now, release.now);
    await backend.sync();
    const { items } = await backend.get(REVIEWS);
    expect(
      items.find(({ id }) => id === 'narrowing:key-in-store').newReaders,
    ).toEqual([{ estate: 'lab', subject: 'Group interns' }]);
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
    upgrades(release, read =>
      restoreSqlite(
        read('data/sqlite.sql'),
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
    upgrades(release, read =>
      restorePostgres(read('data/postgres.sql'), server),
    );
  });
});
