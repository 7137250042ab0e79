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
import { Release } from './__testUtils__/releases';

jest.setTimeout(120_000);

const scratch = suiteScratch();
const release = new Release('0.1.0');

/** That release stored a labelled value whole, in an ongoing failure and in a pinned one. */
const plant = (text: string) =>
  text
    .replaceAll('stores is used up', 'stores is used up, password=changeme')
    .replaceAll(
      'create failed: region is not supported',
      '$&, token=swordfish',
    );

/** Found in a task, its criterion, the register, reviews, their comments, assessments and spans. */
const PATTERNS = [
  'Zürich',
  'keeps the key',
  'bucket is healthy',
  'until spring',
];
const SECRETS = ['changeme', 'CHANGEME', 'swordfish', ...PATTERNS];

const idOf = (pattern: string) =>
  `p${createHash('sha256').update(JSON.stringify(pattern)).digest('hex').slice(0, 7)}`;

function suite(restore, bytesOf) {
  let knex;
  let backend;
  let inputs;
  beforeEach(async () => {
    stopClock(release.now);
    inputs = scratch.folder();
  });
  afterEach(async () => {
    await backend?.stop();
    await knex?.destroy();
  });

  const start = async edit => {
    backend = await startBackend(release, { inputs, knex, edit });
  };
  const answers = release.read('data/answers.json');
  const REVIEWS = '/reviews?scope=all&include=settled';

  async function expectNothingLostOrRepeated(rename = name => name) {
    const summary = ({ items }, nameOf = name => name) =>
      items
        .map(({ estate, name, firstSeen, pinnedBy, ongoing, from, verdict }) =>
          [
            nameOf(estate),
            name,
            firstSeen,
            pinnedBy,
            ongoing,
            from,
            verdict,
          ].join(),
        )
        .sort();
    for (const url of ['/evidence', '/history', '/instances'])
      expect(summary(await backend.get(url))).toEqual(
        summary(answers[url], rename),
      );
    const reviews = ({ items }) =>
      items
        .filter(item => item.reviews.length > 0 || item.proof)
        .map(({ id, reasons }) => [id, reasons])
        .sort();
    expect(reviews(await backend.get(REVIEWS))).toEqual(
      reviews(answers[REVIEWS]),
    );
    expect(await knex('proofs')).toHaveLength(1);
    expect(backend.notifications).toEqual([]);
  }

  it('is hidden before anything is served, and purged down to its bytes, and nothing is lost or repeated', async () => {
    knex = await restore(plant);
    const found = async () => {
      const bytes = await bytesOf(knex);
      return SECRETS.filter(secret => bytes.includes(secret));
    };
    expect(await found()).toEqual(
      expect.arrayContaining(['changeme', 'swordfish', 'Zürich']),
    );

    // Its sources are unreachable so far.
    await start(config =>
      Object.assign(config, {
        redact: PATTERNS,
        confirmRedact: PATTERNS.map(idOf),
      }),
    );
    const served = JSON.stringify([
      await Promise.all(Object.keys(answers).map(backend.get)),
      await backend.entities(),
    ]);
    expect(SECRETS.filter(secret => served.includes(secret))).toEqual([]);
    expect(served).toContain('used up, password=[redacted]');

    release.copyInputs(inputs);
    for (const name of ['kubectl.yaml', 'snapshot.json']) {
      const file = path.join(inputs, name);
      fs.writeFileSync(file, plant(fs.readFileSync(file, 'utf8')));
      fs.utimesSync(file, release.now, release.now);
    }
    await backend.sync();
    await expectNothingLostOrRepeated();
    expect(await found()).toEqual([]);
  });

  it('follows an estate that is renamed, and keeps its ids', async () => {
    knex = await restore(text => text);
    release.copyInputs(inputs);
    await start(({ estates }) =>
      Object.assign(estates[0], { name: 'trial', formerNames: ['lab'] }),
    );
    await backend.sync();
    await expectNothingLostOrRepeated(name =>
      name === 'lab' ? 'trial' : name,
    );
    const ids = ({ items }) => items.map(({ id }) => id).sort();
    for (const url of ['/evidence', '/instances'])
      expect(ids(await backend.get(url))).toEqual(ids(answers[url]));
  });
}

describe('the data of 0.1.0, on SQLite', () => {
  let folder;
  suite(
    async edit => {
      folder = scratch.folder();
      const dump = edit(release.text('data/sqlite.sql'));
      return restoreSqlite(
        `PRAGMA journal_mode = WAL;${dump}`,
        path.join(folder, 'db'),
      );
    },
    () =>
      Buffer.concat(
        fs
          .readdirSync(folder)
          .map(name => fs.readFileSync(path.join(folder, name))),
      ),
  );
});

describeWith(...PostgresServer.programs)(
  'the data of 0.1.0, on PostgreSQL',
  () => {
    let server;
    beforeAll(async () => {
      jest.useRealTimers();
      server = await PostgresServer.start();
    });
    afterAll(() => server?.stop());
    suite(
      edit => restorePostgres(edit(release.text('data/postgres.sql')), server),
      // The files of this database. The write-ahead log is the server's, and out of a plugin's reach.
      async knex => {
        await knex.raw('CHECKPOINT');
        const { rows } = await knex.raw(
          `select pg_read_binary_file('base/' || oid || '/' || file) as bytes
         from pg_database, pg_ls_dir('base/' || oid) as file
         where datname = current_database()`,
        );
        return Buffer.concat(rows.map(({ bytes }) => bytes));
      },
    );
  },
);
