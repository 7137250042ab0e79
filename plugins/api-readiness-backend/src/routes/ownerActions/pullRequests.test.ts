import { setTimeout as sleep } from 'node:timers/promises';
import {
  CONNECTION_API,
  demoFiles,
  GitHost,
  suiteScratch,
} from 'api-readiness-test-support';
import { demoEstate } from '../../__testUtils__/backend';
import { describeOnEachDatabase } from '../../__testUtils__/databases';
import { startAsOwner } from '../../__testUtils__/owners';

jest.setTimeout(120_000);

const scratch = suiteScratch();
const REGISTER = 'platform/api-readiness.yaml';
const mark = {
  type: 'mark-unusable',
  api: CONNECTION_API,
  reason: 'The key expired @all',
  estates: ['staging'],
};

describeOnEachDatabase("an owner's pull request", open => {
  let host: GitHost;
  let replicas = [];
  afterEach(async () => {
    await Promise.all(replicas.map(replica => replica.backend.stop()));
    host.stop();
  });

  async function start(type: 'github' | 'gitlab', files = demoFiles()) {
    host = await GitHost.start();
    host.repository.commit(
      'Add the platform',
      Object.fromEntries(
        Object.entries(files).map(([path, text]) => [`platform/${path}`, text]),
      ),
    );
    const url = `http://${host.host}/acme/infra${type === 'gitlab' ? '/-' : ''}/tree/main/platform`;
    const knex = await open();
    const config = { integrations: { [type]: [host.integration(type)] } };
    const settings = {
      repositories: [{ url }],
      estates: [demoEstate('staging')],
    };
    const first = await startAsOwner(settings, { knex, config });
    // It holds no lease, and so none of the estate's objects.
    replicas = [first, await startAsOwner(settings, { knex, config })];
    return replicas;
  }
  const inGit = () =>
    host.repository.bytes('show', `main:${REGISTER}`).toString();
  const touch = (line: string) =>
    host.repository.commit('Edit', { [REGISTER]: `# ${line}\n${inGit()}` });
  async function untilEnded(plugin) {
    while ((await plugin.pending()).length > 0)
      await Promise.all([plugin.sync(), sleep(50)]);
  }

  it('is a patch for an API without an owner, in a repository without a register', async () => {
    const definitions = Object.entries(demoFiles()).filter(([path]) =>
      path.startsWith('apis/'),
    );
    const [one] = await start('github', Object.fromEntries(definitions));
    expect((await one.get('/owner-actions')).mayActOn).toContain(mark.api);
    const { manual, pullRequest } = await one.send(mark);
    expect([manual.reason, pullRequest, host.changes]).toEqual([
      expect.stringMatching(/^This API has no owner/),
      undefined,
      [],
    ]);
    host.repository.git('apply', scratch.file('a.patch', manual.patch));
    host.repository.commit('Mark it', {});
    expect(inGit()).toContain(mark.reason);
  });

  it.each(['github', 'gitlab'] as const)(
    'is opened once on %s, and followed until it closes or merges',
    async type => {
      const [one, other] = await start(type);
      const verdict = async () =>
        (await one.get(`/apis/${CONNECTION_API}`)).estates.staging.verdict;
      const { revision, verdicts, failure, manual } = await other.preview(mark);
      expect([failure, manual, verdicts]).toMatchObject([
        undefined,
        undefined,
        [{ estate: 'staging', from: 'unproven', to: 'blocked' }],
      ]);

      touch('meanwhile');
      expect((await one.send(mark, revision)).failure.code).toBe('changed');
      expect(host.changes).toEqual([]);

      // The branch is made and the pull request is not. Then the file changes again.
      host.refusal = {
        url: /pulls|merge_requests/,
        method: 'POST',
        status: 502,
      };
      expect((await one.send(mark)).failure.code).toBe('unconfirmed');
      host.refusal = undefined;
      touch('again');

      const sent = await Promise.all([one.send(mark), other.send(mark)]);
      touch('while it is open');
      sent.push(await other.send(mark, revision));
      expect(sent.map(result => result.pullRequest?.number)).toEqual([1, 1, 1]);
      expect(host.changes).toMatchObject([
        {
          description: expect.stringContaining(
            'staging: from unproven to blocked',
          ),
        },
      ]);
      expect(Object.keys(host.changes[0].files)).toEqual([REGISTER]);
      expect(await other.pending()).toMatchObject([
        {
          item: `api:${CONNECTION_API}`,
          number: 1,
          author: 'user:default/mock',
        },
      ]);
      expect(one.audited.at(-1)).toMatchObject([
        'owner-action',
        'success',
        { type: 'mark-unusable', apis: [CONNECTION_API] },
        { meta: { pullRequest: host.changes[0].url } },
      ]);

      host.close();
      await untilEnded(one);
      expect(await verdict()).toBe('unproven');
      const last = await one.preview(mark);
      expect((await one.send(mark, last.revision)).pullRequest.number).toBe(2);

      host.merge();
      expect((await other.send(mark, last.revision)).pullRequest.number).toBe(
        2,
      );
      one.scheduler.triggerTask.mockClear();
      await untilEnded(one);
      expect(one.scheduler.triggerTask).toHaveBeenCalledWith(
        'api-readiness-repositories',
      );
      await one.sync();
      expect(await verdict()).toBe('blocked');
      expect(inGit()).toMatch(/^# while it is open\n# again\n# meanwhile\n/);
      expect((await one.preview(mark)).failure.code).toBe('unchanged');
    },
  );
});
