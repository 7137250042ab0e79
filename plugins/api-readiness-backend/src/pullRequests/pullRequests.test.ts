import { mockServices } from '@backstage/backend-test-utils';
import {
  connection,
  CONNECTION_API,
  demoFiles,
  GitHost,
} from 'api-readiness-test-support';
import fc from 'fast-check';
import { demoEstate, memberOf, startPlugin } from '../__testUtils__/backend';
import { describeOnEachDatabase } from '../__testUtils__/databases';
import { HostRepository } from '../hosts/HostRepository';
import { RevisionStore } from '../state/RevisionStore';

jest.setTimeout(300_000);

const [{ apiVersion, kind, spec }] = connection('team/c');
const fileOf = name => `${kind.toLowerCase()}-${name}.yaml`;

describeOnEachDatabase('one pull request, always followed', open => {
  let knex;
  let host: GitHost;
  let type;
  let plugin;
  let audited;
  /** Each backend has its own line to the database, which a test can cut. */
  let line: { isCut: boolean };
  const started = [];

  async function start() {
    const own = (line = { isCut: false });
    const client = knex.withUserParams({});
    const acquire = knex.client.acquireConnection.bind(knex.client);
    const url = `http://${host.host}/acme/gitops`;
    const createEvent = async ({ eventId }) => ({
      success: async () => audited.push(`${eventId} success`),
      fail: async () => audited.push(`${eventId} fail`),
    });

    client.client.acquireConnection = async () => {
      if (own.isCut)
        throw Object.assign(new Error('connect ECONNREFUSED 127.0.0.1:5432'), {
          code: 'ECONNREFUSED',
        });
      return acquire();
    };
    plugin = await startPlugin(
      {
        repositories: [
          { url: `${url}${type === 'gitlab' ? '/-' : ''}/tree/main/platform` },
        ],
        estates: [
          { ...demoEstate('staging'), requests: { url, path: 'estate' } },
        ],
      },
      {
        knex: client,
        config: { integrations: { [type]: [host.integration(type)] } },
        features: [
          memberOf(['group:default/observability']),
          mockServices.auditor.mock({ createEvent }).factory,
          mockServices.rootLogger.factory({ level: 'none' }),
        ],
      },
    );
    started.push([plugin, own]);
  }

  async function setUp(given = 'github', files = {}) {
    [knex, host, type, audited] = [
      await open(),
      await GitHost.start(),
      given,
      [],
    ];
    const platform = Object.entries({ ...demoFiles(), ...files }).map(
      ([file, text]) => [`platform/${file}`, text],
    );
    host.repository.commit('Add', {
      ...Object.fromEntries(platform),
      'estate/kustomization.yaml': 'resources: []\n',
    });
    await start();
    await plugin.sync();
  }
  afterEach(async () => {
    for (const [{ backend }, own] of started.splice(0)) {
      own.isCut = false;
      await backend.stop();
    }
    host.stop();
  });

  /** Runs the followers as if their next turn had come. */
  async function follow() {
    await plugin.run('api-readiness-journal');
    do {
      await knex('pull_requests').whereNotNull('due_at').update({ due_at: 0 });
      await plugin.run('api-readiness-requests');
    } while (
      (await knex('pull_requests').where({ due_at: 0, state: 'intended' }))
        .length > 0
    );
  }
  const post = (url, body) => plugin.call('post', url).send(body);
  const publish = (name, more = {}) =>
    post('/requests/publish', {
      operation: 'create',
      api: CONNECTION_API,
      estate: 'staging',
      request: {
        apiVersion,
        kind,
        metadata: { name, namespace: 'team' },
        spec,
      },
      ...more,
    });
  async function act(action) {
    const { revision } = (await post('/owner-actions/preview', { action }))
      .body;
    return () => post('/owner-actions', { action, revision });
  }
  const requests = async () => (await plugin.get('/requests')).items;
  const pending = async () => (await plugin.get('/owner-actions')).pending;
  const mark = reason => ({
    type: 'mark-unusable',
    api: CONNECTION_API,
    reason,
  });

  it('survives a crash, an outage of the database or a lost answer at each step', async () => {
    // Each database meets one host, since every step takes a few runs of Git.
    await setUp(
      (await open()).client.dialect === 'sqlite3' ? 'github' : 'gitlab',
    );
    const kinds = {
      request: {
        prepare: async name => () => publish(name),
        links: async () =>
          (await requests())
            .filter(({ stage }) => stage === 'open')
            .map(({ pullRequest }) => pullRequest.url),
      },
      action: {
        prepare: name => act(mark(name)),
        links: async () => (await pending()).map(({ url }) => url),
      },
    };
    let count = 0;
    async function interrupt({ prepare, links }, { index, method }, fault) {
      host.close();
      await knex('requests').delete();
      await knex('pull_requests').delete();
      await new RevisionStore(knex).noteChange('requests');
      const send = await prepare(`n${count++}`);
      const before = host.changes.length;
      let step = 0;
      host.onRequest = () => {
        if (step++ !== index) return;
        // A backend that is killed hears no answer, and writes nothing more.
        line.isCut = fault !== 'answer';
        if (fault !== 'database')
          host.refusal = { url: /./, status: 502, isAfterWork: true };
      };
      const first = await send();
      [host.onRequest, host.refusal] = [undefined, undefined];
      const opened = () => host.changes.slice(before).map(({ url }) => url);
      const context = { fault, index, method };
      expect({
        ...context,
        status: first.status,
        link: first.body.pullRequest?.url,
      }).toEqual({
        ...context,
        status: 200,
        link: fault === 'database' ? opened()[0] : undefined,
      });

      if (fault === 'crash') await start();
      line.isCut = false;
      await follow();
      // What was opened is followed, whether or not its sender tries again.
      expect({ ...context, links: await links() }).toEqual({
        ...context,
        links: opened(),
      });
      const { pullRequest } = (await send()).body;
      await follow();
      expect({
        ...context,
        opened: opened(),
        links: await links(),
      }).toEqual({
        ...context,
        opened: [pullRequest.url],
        links: [pullRequest.url],
      });
    }

    for (const sort of Object.values(kinds)) {
      // A clean run shows the steps. Every write is one, and the seed picks among the reads.
      const clean = await sort.prepare(`n${count++}`);
      host.requests.length = 0;
      await clean();
      const steps = host.requests.map((request, index) => ({
        ...request,
        index,
      }));
      const reads = fc.sample(
        fc.subarray(
          steps.filter(
            ({ url, method }) => method === 'GET' || /blobs|trees/.test(url),
          ),
          { minLength: 1, maxLength: 1 },
        ),
        { seed: 21 + count, numRuns: 1 },
      )[0];

      for (const { index } of [
        ...reads,
        // Writing a blob or a tree leaves nothing that can be seen, as a read does.
        ...steps.filter(
          ({ url, method }) => method === 'POST' && !/blobs|trees/.test(url),
        ),
      ])
        for (const fault of ['crash', 'database', 'answer']) {
          await interrupt(sort, steps[index], fault);
        }
    }
  });

  it('gives the link and a successful audit while the database is down, and names no address or statement', async () => {
    await setUp();
    host.onRequest = () => void (line.isCut = true);
    expect((await publish('a')).body.pullRequest).toEqual({
      url: host.changes[0].url,
      number: 1,
    });
    expect(audited).toEqual(['request-publish success']);
    const { status, body } = await publish('b');
    expect([status, body.error.message]).toEqual([
      503,
      "The portal's database cannot be used (ECONNREFUSED). Try again in a few minutes",
    ]);
  });

  it('says "not confirmed" and then gives the link, and "already merged" after the merge', async () => {
    await setUp();
    const send = await act(mark('Down'));
    host.refusal = {
      url: /pulls$/,
      method: 'POST',
      status: 502,
      isAfterWork: true,
    };
    expect((await send()).body.failure).toMatchObject({
      code: 'unconfirmed',
      message: expect.stringContaining('not confirmed'),
    });
    await follow();
    expect(await pending()).toMatchObject([{ number: 1 }]);
    host.merge();
    expect((await send()).body.pullRequest).toMatchObject({
      number: 1,
      earlier: 'merged',
    });
  });

  it('keeps an unconfirmed intent when sending it again fails too', async () => {
    await setUp();
    host.refusal = { url: /pulls$/, method: 'POST', status: 502 };
    await publish('a');
    host.refusal = { url: /pulls$/, method: 'POST', status: 403 };
    expect((await publish('a')).body.failure.code).toBe('host');
    host.refusal = undefined;
    await follow();
    expect(await requests()).toMatchObject([{ stage: 'open' }]);
  });

  it('leaves a commit that is pushed while it rebases', async () => {
    await setUp();
    for (const name of ['a', 'b']) await publish(name);
    host.merge(1);
    const git = host.repository;
    const { branch } = host.changes[1];
    const pushed = git.git(
      'commit-tree',
      `${branch}^{tree}`,
      '-p',
      branch,
      '-m',
      'Mine',
    );
    host.onRequest = ({ method, url }) => {
      if (method === 'POST' && url.endsWith('/git/commits'))
        git.git('update-ref', `refs/heads/${branch}`, pushed);
    };
    await follow();
    expect(git.find(branch)).toBe(pushed);
  });

  it('says that nothing was opened once the host shows no trace of it', async () => {
    await setUp();
    host.refusal = { url: /git\/blobs$/, method: 'POST', status: 502 };
    await publish('a');
    await follow();
    expect(await requests()).toMatchObject([{ stage: 'unconfirmed' }]);
    const [{ body }] = await knex('pull_requests');
    await knex('pull_requests').update({
      body: JSON.stringify({
        ...JSON.parse(body),
        requestedAt: '2020-01-01T00:00:00Z',
      }),
    });
    await follow();
    expect(await requests()).toMatchObject([{ stage: 'not-opened' }]);
    host.refusal = undefined;
    await publish('a');
    expect(await requests()).toMatchObject([{ stage: 'open' }]);
  });

  it.each(['github', 'gitlab'])(
    'rebases its own branch on %s, and never one that a person has pushed to',
    async given => {
      await setUp(given);
      const git = host.repository;
      for (const name of ['a', 'b', 'amended', 'extended']) await publish(name);
      await publish('theirs', { token: 'a-user-token' });
      for (const [index, more] of [
        [2, ['--amend', '--no-edit']],
        [3, ['-m', 'More']],
      ]) {
        git.git('checkout', '--quiet', host.changes[index].branch);
        git.git('rm', '--quiet', 'README.md');
        git.git('commit', '--quiet', ...more);
      }
      host.merge(1);
      const heads = () =>
        host.changes.slice(2).map(({ branch }) => git.find(branch));
      const before = heads();
      await follow();
      const stages = async () =>
        Object.fromEntries(
          (await requests()).map(({ name, stage }) => [name, stage]),
        );
      expect(await stages()).toMatchObject({
        b: 'open',
        amended: 'conflict',
        extended: 'conflict',
        theirs: 'conflict',
      });
      expect(heads()).toEqual(before);

      host.merge(2);
      // Sending it again mends the conflict with the sender's own token.
      expect(
        (await publish('theirs', { token: 'a-user-token' })).body.pullRequest,
      ).toMatchObject({ number: 5, earlier: 'open' });
      host.merge(5);
      expect(
        git
          .git('show', 'main:estate/team/kustomization.yaml')
          .match(/\S+\.yaml/g),
      ).toEqual(['a', 'b', 'theirs'].map(fileOf));
      expect(
        git.git('show', 'main:estate/kustomization.yaml').match(/team/g),
      ).toHaveLength(1);
    },
  );

  it('changes no revision while its tasks find nothing new', async () => {
    await setUp();
    await publish('a', { token: 'a-user-token' });
    await publish('b', { token: 'a-user-token' });
    await (
      await act(mark('Broken'))
    )();
    host.merge(1);
    const revisions = async () => {
      await knex('requests').update({ due_at: 0 });
      await follow();
      await plugin.sync();
      return knex('revisions').orderBy('topic').pluck('revision');
    };
    await revisions();
    const settled = await revisions();
    expect(await requests()).toMatchObject([{ stage: 'conflict' }, {}]);
    // A comment changes the answer and its ETag, and GitHub forgets a conflict until it has looked again.
    const { pullRequest } = HostRepository.prototype;
    const spy = jest
      .spyOn(HostRepository.prototype, 'pullRequest')
      .mockImplementation(async function answer(number) {
        const found = await pullRequest.call(this, number);
        return { ...found, etag: 'other', hasConflict: undefined };
      });
    expect(await revisions()).toEqual(settled);
    spy.mockRestore();
    expect(await revisions()).toEqual(settled);
    host.merge(3);
    expect(await revisions()).not.toEqual(settled);
  });

  it('shows the fix of a defect on each of its APIs, and opens it once', async () => {
    const register = demoFiles()['api-readiness.yaml'].replace(
      'apis: [GrafanaProvisioningConnection]',
      'apis: [GrafanaProvisioningConnection, GrafanaProvisioningRepository]',
    );
    await setUp('github', {
      'api-readiness.yaml': register.replace(/ {4}fixedIn:\n(?: {6}.*\n)+/, ''),
    });
    const other = CONNECTION_API.replace('connections', 'repositories');
    const { name, image } = (await plugin.get('/platform')).pins.find(
      pin => pin.name === 'function-grafana',
    );
    const send = async api =>
      (
        await (
          await act({
            type: 'set-fixed-in',
            api,
            defect: 'key-by-reference',
            package: name,
            image,
          })
        )()
      ).body.pullRequest;
    expect(await send(CONNECTION_API)).toMatchObject({ number: 1 });
    expect(await pending()).toMatchObject(
      [CONNECTION_API, other].map(api => ({
        item: `defect:${api}:key-by-reference`,
        number: 1,
      })),
    );
    expect([await send(other), host.changes.length]).toMatchObject([
      { number: 1, earlier: 'open' },
      1,
    ]);
  });

  it('keeps a title from closing an issue, mentioning anyone or skipping CI', async () => {
    await setUp();
    const title =
      'Closes #1, @someone, Fixes GH-2, resolves https://example.org/a/b/issues/3 !4 [skip ci]';
    const send = await act({
      type: 'record-defect',
      from: { incident: 'i' },
      defect: { id: 'd', apis: [CONNECTION_API], title, effect: 'notice' },
    });
    await send();

    const [change] = host.changes;
    for (const text of [
      change.title,
      host.repository.git('log', '-1', '--format=%s', change.branch),
    ]) {
      expect(text).not.toMatch(/[#!]\d|@\w|GH-\d|resolves|\[skip/);
      expect(text.replaceAll('\u2060', '')).toBe(`Record a defect: ${title}`);
    }
  });
});
