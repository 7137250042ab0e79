import fs from 'node:fs';
import { fingerprint } from 'api-readiness-engine';
import {
  connection,
  CONNECTION_API,
  demoFiles,
  erroring,
  grafanaEstate,
  grant,
  listOf,
  rule,
  suiteScratch,
  writeFiles,
} from 'api-readiness-test-support';
import { apiReadinessReviewPermission } from 'backstage-plugin-api-readiness-common';
import { startPlugin } from '../../__testUtils__/backend';
import { describeOnEachDatabase } from '../../__testUtils__/databases';
import { RevisionStore } from '../../state/RevisionStore';
import {
  apiReadinessConditions as when,
  createApiReadinessConditionalDecision,
} from '../../permissions/rules';

jest.setTimeout(90_000);

const NARROWING = 'narrowing:key-in-composed-connection';
const DETAILS = 'api-readiness.details.read';
const REGISTER = demoFiles()['api-readiness.yaml'];
const reader = (binding, name, kind = 'User') =>
  grant(binding, { kind, name }, [
    rule('oss.grafana.m.crossplane.io', ['connectionv0alpha1s'], ['get']),
  ]);
const AUDITOR = reader('shop/audit', 'auditor');
const EVERYONE = reader('shop/all', 'system:authenticated', 'Group');
const only = conditions =>
  createApiReadinessConditionalDecision(
    apiReadinessReviewPermission,
    conditions,
  );
const scratch = suiteScratch();

describeOnEachDatabase('reviews and their permissions', open => {
  let plugin;
  let knex;
  let repository;
  let snapshot;

  const start = () =>
    startPlugin(
      {
        repositories: [{ path: repository }],
        estates: [{ name: 'lab', snapshot }],
      },
      { knex },
    );
  async function become(...objects) {
    fs.writeFileSync(snapshot, listOf([...grafanaEstate(), ...objects.flat()]));
    await plugin.sync();
  }
  async function setRegister(text) {
    writeFiles(repository, { 'api-readiness.yaml': text });
    await plugin.sync();
  }
  const item = async () =>
    (await plugin.get(`/reviews?id=${NARROWING}`)).items[0];
  const review = ({ id, contentHash }, more = {}, replica = plugin) =>
    replica
      .call('post', '/reviews')
      .send({ subject: id, contentHash, outcome: 'endorsed', ...more });

  beforeEach(async () => {
    knex = await open();
    repository = scratch.folder(demoFiles());
    snapshot = scratch.file('lab.json', '');
    plugin = await start();
    await become(AUDITOR);
  });
  afterEach(() => plugin.backend.stop());

  it('bring a narrowing back only when more can read its key', async () => {
    const read = await item();
    const { body } = await review(read).expect(201);
    for (const objects of [
      [],
      reader('shop/renamed', 'auditor'),
      reader('shop/audit', 'auditor').slice(0, 1),
      AUDITOR,
    ]) {
      await become(objects);
      expect((await item()).reasons).toEqual([]);
    }
    fs.rmSync(snapshot);
    await plugin.sync();
    expect((await item()).reasons).toEqual([]);
    await review(read, { comment: 'During the outage' }).expect(201);

    await become(AUDITOR, EVERYONE, reader('bank/audit', 'auditor'));
    const everyone = {
      estate: 'lab',
      subject: 'Group system:authenticated',
      namespace: 'shop',
    };
    expect(await item()).toMatchObject({
      reasons: ['readers-widened'],
      contentHash: read.contentHash,
      newReaders: [{ subject: 'User auditor', namespace: 'bank' }, everyone],
    });
    expect(
      (await plugin.get(`/apis/${CONNECTION_API}`)).narrowings[0].review,
    ).toMatchObject({ widened: true });
    await review(read, { readersHash: read.readersHash }).expect(409);

    plugin.policy[DETAILS] = only(when.inNamespace({ namespaces: ['shop'] }));
    expect(await item()).toMatchObject({
      newReaders: [everyone],
      newReadersWithheld: true,
    });
    plugin.policy[DETAILS] = { result: 'DENY' };
    expect(JSON.stringify([body, await item()])).not.toMatch(
      /auditor|system:authenticated/,
    );

    await review(read, { comment: 'During the outage' }).expect(201);
    await become(EVERYONE, reader('shop/one-of-them', 'analyst'));
    expect((await item()).reasons).toEqual([]);
  });

  it('let a review that recorded no readers stand, and record them with the next', async () => {
    const { content, contentHash } = await item();
    await knex('reviews').insert({
      subject_key: fingerprint(NARROWING),
      body: JSON.stringify({
        subject: NARROWING,
        contentHash,
        outcome: 'endorsed',
        author: 'user:default/guest',
        at: new Date().toISOString(),
        content,
      }),
    });
    await new RevisionStore(knex).noteChange('reviews');
    expect((await item()).reasons).toEqual([]);
    await review(await item(), { comment: 'Again' }).expect(201);
    await become(AUDITOR, EVERYONE);
    expect((await item()).newReaders).toMatchObject([
      { subject: 'Group system:authenticated' },
    ]);
  });

  it('count a retried review once, on any replica', async () => {
    const read = await item();
    const replica = await start();
    const responses = await Promise.all(
      [plugin, replica, plugin, replica].map(one => review(read, {}, one)),
    );
    await setRegister(REGISTER.replace('permanent', 'temporary'));
    responses.push(await review(read, {}, replica));
    await replica.backend.stop();
    const { reviews } = await item();
    expect(responses.map(({ status, body }) => [status, [body]])).toEqual(
      Array(5).fill([201, reviews]),
    );

    const edited = await item();
    const change = { outcome: 'changes-requested', comment: 'No' };
    for (const more of [{}, change, change, {}])
      await review(edited, more).expect(201);
    expect((await item()).reviews).toHaveLength(4);
  });

  it('are listed five at a time, and all for one item', async () => {
    const comments = [...'1234567'];
    const current = await item();
    for (const comment of comments) await review(current, { comment });
    const shown = ({ reviews, reviewsOmitted }) => [
      reviews.map(({ comment }) => comment),
      reviewsOmitted,
    ];
    const { items } = await plugin.get('/reviews?scope=all&include=settled');
    expect(shown(items.find(({ id }) => id === NARROWING))).toEqual([
      comments.slice(2),
      2,
    ]);
    expect(shown(await item())).toEqual([comments, undefined]);

    await knex('reviews').where({ id: 7 }).update({ body: '{' });
    await new RevisionStore(knex).noteChange('reviews');
    expect(
      (await plugin.get(`/apis/${CONNECTION_API}`)).narrowings[0].review.last,
    ).toMatchObject({ outcome: 'endorsed' });
  });

  it('refuse to endorse the last good copy of a broken register', async () => {
    await setRegister(REGISTER.replace('permanent', '[temporary'));
    const read = await item();
    const { body } = await review(read).expect(409);
    expect([read.lastGood, body.error.message]).toEqual([
      true,
      expect.stringContaining('last good copy'),
    ]);
    await setRegister(REGISTER);
    await review(read).expect(201);
  });

  it('let a policy say who reviews what has no owner', async () => {
    await become(connection('shop/git', { child: erroring('no') }));
    const policy = only({
      anyOf: [when.isApiOwner({ claims: [] }), when.hasNoOwner()],
    });
    plugin.policy['api-readiness.review'] = plugin.policy[DETAILS] = policy;
    const access = async () => [
      (await review(await item())).status,
      (await plugin.get('/evidence')).total,
    ];
    expect(await access()).toEqual([403, 0]);
    await setRegister(REGISTER.replace(/^ +owner: .*\n/gm, ''));
    expect(await access()).toEqual([201, 1]);
  });

  it("try a draft's signature only against what the reader may see", async () => {
    await become(
      connection('shop/git', { child: erroring('access denied') }),
      connection('bank/git', { child: erroring('login: access denied') }),
    );
    const [{ id }] = (await plugin.get('/evidence?namespace=shop')).items;
    const draft = async () =>
      (await plugin.get(`/evidence/${id}/export`)).draftDefect;
    expect(await draft()).toContain('also matches 1 different error');
    plugin.policy[DETAILS] = only(when.inNamespace({ namespaces: ['shop'] }));
    expect(await draft()).not.toContain('also matches');
  });

  it('show each tenant their own error, however many others fail', async () => {
    const denial = name =>
      `User: arn:aws:sts::111122223333:assumed-role/provider/x is not authorized to perform: s3:CreateBucket on resource: ${name}`;
    const tenants = Array.from({ length: 25 }, (_, index) => `team-${index}`);
    await become(
      ...tenants.map(name =>
        connection(`${name}/git`, { child: erroring(denial(`${name}.`)) }),
      ),
    );
    const shown = async () => [
      (await plugin.get(`/apis/${CONNECTION_API}`)).estates.lab.findings[0],
      (await plugin.get('/incidents')).items[0],
    ];
    for (const one of await shown()) {
      expect([one.details.length, one.detailsOmitted]).toEqual([20, 5]);
      expect(one).not.toHaveProperty('pastCap');
    }
    const listed = (await shown())[0].details.map(one => one.namespace);
    const tenant = tenants.find(name => !listed.includes(name));

    plugin.policy[DETAILS] = only(when.inNamespace({ namespaces: [tenant] }));
    for (const one of await shown()) {
      expect(one).toMatchObject({
        details: [{ namespace: tenant, error: denial(`${tenant}.`) }],
        detailsWithheld: true,
      });
      expect(one).not.toHaveProperty('pastCap');
    }
    expect(await plugin.get('/evidence?q=S3:createbucket+git')).toMatchObject({
      total: 1,
    });

    plugin.policy[DETAILS] = only({
      not: when.inNamespace({ namespaces: [listed[0]] }),
    });
    for (const one of await shown())
      expect([one.details.length, one.detailsOmitted]).toEqual([20, 4]);
  });
});
