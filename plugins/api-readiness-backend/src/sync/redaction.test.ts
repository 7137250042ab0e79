import fs from 'node:fs';
import { createServiceFactory } from '@backstage/backend-plugin-api';
import { mockServices } from '@backstage/backend-test-utils';
import { notificationService } from '@backstage/plugin-notifications-node';
import { failureId } from 'api-readiness-engine';
import {
  connection,
  CONNECTION_API,
  demoFiles,
  erroring,
  grafanaEstate,
  listOf,
  namesIn,
  NO_PROVIDER_CONFIG,
  REFUSAL,
  seededPatterns,
  suiteScratch,
  withoutGuesses,
} from 'api-readiness-test-support';
import { startPlugin } from '../__testUtils__/backend';
import { describeOnEachDatabase } from '../__testUtils__/databases';

jest.setTimeout(180_000);

const scratch = suiteScratch();
const SECRET = 'acme_zebra7';
const OBJECTS = [
  ...grafanaEstate(),
  ...connection('team/git'),
  ...connection('team/refused', { child: erroring(REFUSAL) }),
  ...['a/one', 'b/two'].flatMap(id =>
    connection(id, { child: erroring(`${NO_PROVIDER_CONFIG} ${SECRET}`) }),
  ),
];
const REVIEWS = '/reviews?scope=all&include=settled';
const URLS = [
  '/apis',
  `/apis/${CONNECTION_API}?include=schema`,
  '/estates',
  '/incidents',
  '/instances',
  '/evidence',
  '/history',
  '/timeline',
  '/platform',
  '/records',
  REVIEWS,
];

describeOnEachDatabase('redaction in the portal', open => {
  let knex;
  let plugin;
  let repository: string;
  let snapshot: string;
  let sent: string[];
  const logger = mockServices.logger.mock();
  const warnings = () => logger.warn.mock.calls.map(([message]) => message);

  async function restart(config = {}) {
    await plugin?.backend.stop();
    const send = async ({ payload }) => void sent.push(payload.title);
    plugin = await startPlugin(
      {
        repositories: [{ name: 'platform', path: repository }],
        estates: [{ name: 'lab', snapshot }],
        notifications: { settle: '0s' },
        ...config,
      },
      {
        knex,
        features: [
          logger.factory,
          createServiceFactory({
            service: notificationService,
            deps: {},
            factory: () => ({ send }),
          }),
        ],
      },
    );
  }

  async function settle() {
    await plugin.sync();
    await plugin.sync();
  }

  const served = async () =>
    JSON.stringify(await Promise.all(URLS.map(plugin.get)));
  const stored = async (...tables: string[]) =>
    JSON.stringify(await Promise.all(tables.map(name => knex(name))));
  const verdict = async () =>
    (await plugin.get(`/apis/${CONNECTION_API}`)).estates.lab.verdict;

  async function names() {
    const [
      apis,
      api,
      estates,
      incidents,
      instances,
      evidence,
      history,
      platform,
    ] = await Promise.all(URLS.map(plugin.get));
    return namesIn([
      [...apis.items, api].map(withoutGuesses),
      estates,
      incidents,
      // A diagnosis is made from the error as it is shown.
      instances.items.map(({ diagnosis, ...instance }) => instance),
      evidence,
      history,
      platform.pins,
    ]);
  }

  beforeEach(async () => {
    knex = await open();
    const files = demoFiles();
    repository = scratch.folder({
      ...files,
      'api-readiness.yaml': files['api-readiness.yaml'].replace(
        /^( +title: .*)$/gm,
        `$1 ${SECRET}`,
      ),
    });
    snapshot = scratch.file('lab.json', listOf(OBJECTS));
    sent = [];
    await restart();
    await settle();
    sent = [];
    logger.warn.mockClear();
  });
  afterEach(async () => {
    await plugin?.backend.stop();
    plugin = undefined;
  });

  it('changes no name, id or verdict, whatever the pattern', async () => {
    const expected = await names();
    expect(
      expected.filter(line => /verdict=degraded|incident=/.test(line)),
    ).not.toEqual([]);
    for (const pattern of seededPatterns(21, 8)) {
      await restart({ redact: [pattern] });
      expect([pattern, await names()]).toEqual([pattern, expected]);
      await settle();
      expect([pattern, await names()]).toEqual([pattern, expected]);
    }
    await restart();
    await settle();
    expect([await names(), sent]).toEqual([expected, []]);
  });

  it('hides at once, says how to confirm, and gives all back if the pattern is removed', async () => {
    const { items } = await plugin.get(REVIEWS);
    for (const { id, contentHash } of items.filter(item =>
      ['defect', 'narrowing'].includes(item.type),
    ))
      await plugin
        .call('post', '/reviews')
        .send({
          subject: id,
          contentHash,
          outcome: 'endorsed',
          comment: `Seen with ${SECRET}`,
        })
        .expect(res => expect(res.ok).toBe(true));
    const texts = async () => [
      (await plugin.get('/evidence')).items.map(({ message }) => message),
      (await plugin.get('/history')).items.map(({ reason }) => reason),
      (await plugin.get(REVIEWS)).items.map(({ reviews }) => reviews),
    ];
    const reasons = async () =>
      (await plugin.get(REVIEWS)).items
        .filter(item => item.reviews.length > 0 || item.proof)
        .map(item => [item.id, item.reasons]);
    const before = { texts: await texts(), reasons: await reasons() };
    const pattern = 'acme_.*|[a-z]{3}';

    await restart({ redact: [pattern] });
    expect(await served()).not.toContain('zebra');
    expect(await reasons()).toEqual(before.reasons);
    await settle();
    expect(await reasons()).toEqual(before.reasons);
    expect(await stored('estates', 'instances')).not.toContain('zebra');
    expect(warnings()).toEqual([
      expect.stringMatching(
        /^apiReadiness.redact\[0\] .* add "p\w{7}" to apiReadiness.confirmRedact/,
      ),
    ]);
    expect(warnings()[0]).not.toContain('acme');

    await restart();
    await settle();
    expect({ texts: await texts(), reasons: await reasons() }).toEqual(before);

    await restart({
      redact: [pattern],
      confirmRedact: warnings()[0].match(/p[\da-f]{7}/),
    });
    await settle();
    expect(
      await stored(
        'repositories',
        'estates',
        'instances',
        'failures',
        'spans',
        'reviews',
      ),
    ).not.toMatch(/zebra/i);
    expect([await reasons(), await knex('proofs'), sent]).toEqual([
      before.reasons,
      [expect.anything()],
      [],
    ]);
  });

  it('keeps the copy of a source that is down, hidden, and replaces it when it can be read', async () => {
    const expected = await names();
    const copies = async () =>
      JSON.stringify([
        await knex('repositories').pluck('content'),
        await knex('instances'),
      ]);
    const before = await copies();
    fs.renameSync(repository, `${repository}.away`);
    await restart({ redact: [SECRET] });
    await settle();
    expect(await served()).not.toContain(SECRET);
    expect(JSON.parse(await copies())[0]).toEqual(JSON.parse(before)[0]);
    expect(await verdict()).toBe('degraded');

    fs.renameSync(`${repository}.away`, repository);
    await settle();
    expect(await copies()).not.toContain(SECRET);
    expect(await names()).toEqual(expected);
  });

  it('goes on with a failure that was stored under the id of its redacted text', async () => {
    for (const row of await knex('failures')) {
      const failure = JSON.parse(row.body.replaceAll(SECRET, '[redacted]'));
      const id = failureId(failure.estate, failure);
      await knex('failures')
        .where({ id: row.id })
        .update({ id, body: JSON.stringify({ ...failure, id }) });
    }
    const ongoing = () => knex('failures').orderBy('id').select('id', 'state');
    const before = await ongoing();
    await restart({ redact: [SECRET] });
    await settle();
    expect(await ongoing()).toEqual(before);
  });

  it.each([
    ['cut off', (text: string) => text.slice(0, 20)],
    ['of the wrong shape', () => '[{"a":1}]'],
    [
      'without its types',
      (text: string) =>
        text.replace(/"(type|effect|state)":"\w+"/g, '"$1":"[redacted]"'),
    ],
  ])(
    'serves every route when the rows are %s, and replaces them',
    async (_, damage) => {
      const expected = namesIn(await plugin.get('/estates'));
      await plugin.backend.stop();
      plugin = undefined;
      for (const [table, key, ...columns] of [
        ['repositories', 'name', 'content', 'last_good_registers'],
        ['assessment_rows', 'id', 'body'],
        ['definitions', 'id', 'body'],
        ['instances', 'id', 'body'],
        ['failures', 'id', 'body'],
        ['spans', 'id', 'body'],
        ['proofs', 'criterion', 'body'],
        ['purges', 'rules', 'progress'],
      ])
        for (const row of await knex(table))
          for (const column of columns)
            await knex(table)
              .where(key, row[key])
              .update(column, damage(row[column]));

      await restart();
      await Promise.all(
        URLS.filter(url => !url.includes(CONNECTION_API)).map(plugin.get),
      );
      await settle();
      expect(namesIn(await plugin.get('/estates'))).toEqual(expected);
      expect((await plugin.get('/instances')).items).toHaveLength(4);
      expect((await plugin.get('/evidence')).items).toHaveLength(3);
      expect(
        (await plugin.get('/reviews?type=criterion&scope=all')).items,
      ).toHaveLength(1);
    },
  );
});
