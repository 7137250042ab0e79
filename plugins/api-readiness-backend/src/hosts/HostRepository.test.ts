import fs from 'node:fs';
import { ConfigReader } from '@backstage/config';
import { ScmIntegrations } from '@backstage/integration';
import { GitHost } from 'api-readiness-test-support';
import { HostClient } from './HostClient';
import type { FileChange } from './HostRepository';

describe.each(['github', 'gitlab'] as const)('a repository on %s', type => {
  const PULLS = /(?:pulls|merge_requests)$/;
  const BRANCH = 'portal/one';
  const NEW = { path: 'new/c #1.yaml', content: 'é', expectedRevision: null };
  let host: GitHost;
  let client: HostClient;
  let web: string;

  beforeEach(async () => {
    host = await GitHost.start();
    host.repository.commit('Add', { 'my dir/a.sh': 'a', 'my dir/b.yaml': 'b' });
    web = `http://${host.host}/acme/gitops`;
    const integrations = { [type]: [host.integration(type, 'of-the-portal')] };
    client = new HostClient(
      ScmIntegrations.fromConfig(new ConfigReader({ integrations })),
    );
  });
  afterEach(() => host.stop());

  const propose = (changes: FileChange[] = [NEW], token?: string) =>
    client
      .repositoryAt(web, { token })
      .propose({ branch: BRANCH, title: 'Do it', description: 'Why', changes });
  const revisionOf = (path: string) => host.repository.find(`main:${path}`)!;
  const writes = () => host.requests.filter(({ method }) => method !== 'GET');

  it('reads the branch and the folder that its URL names', async () => {
    host.repository.git('branch', 'live');
    host.repository.commit('Go on', { 'my dir/b.yaml': 'later' });
    const dash = type === 'gitlab' ? '/-' : '';
    const repository = client.repositoryAt(`${web}${dash}/tree/live/my%20dir`);
    expect(await repository.readFile('b.yaml')).toEqual({
      bytes: Buffer.from('b'),
      revision: host.repository.find('live:my dir/b.yaml'),
      url: `${web}${dash}/blob/live/my%20dir/b.yaml`,
    });
    expect(await repository.readFile('no/b.yaml')).toBeUndefined();
    expect(await repository.listFiles('')).toEqual(['a.sh', 'b.yaml']);
    expect(await repository.listFiles('no')).toEqual([]);
    await expect(repository.readFile('../README.md')).rejects.toThrow(
      'is not a path in Git',
    );
  });

  it('lists a folder of several pages', async () => {
    const names = Array.from({ length: 205 }, (_, n) => `big/${1000 + n}`);
    host.repository.commit('Add', Object.fromEntries(names.map(n => [n, n])));
    expect(await client.repositoryAt(web).listFiles('big')).toEqual(names);
  });

  it('creates, updates and deletes in one commit, and keeps modes', async () => {
    const { repository } = host;
    fs.chmodSync(`${repository.root}/my dir/a.sh`, 0o755);
    repository.commit('Make it a program', {});
    const change = (path: string, content: string | null) => ({
      path,
      content,
      expectedRevision: revisionOf(path),
    });
    expect(
      await propose([
        NEW,
        change('my dir/a.sh', ''),
        change('my dir/b.yaml', null),
      ]),
    ).toMatchObject({ number: 1, url: host.changes[0].url });
    expect(host.changes).toMatchObject([
      { title: 'Do it', description: 'Why', removed: ['my dir/b.yaml'] },
    ]);
    expect(host.changes[0].files).toEqual({
      [NEW.path]: 'é',
      'my dir/a.sh': '',
    });
    expect(repository.git('log', '--format=%s', `main..${BRANCH}`)).toBe(
      'Do it',
    );
    expect(repository.entries(`${BRANCH}:my dir`)).toMatchObject([
      { mode: '100755' },
    ]);
  });

  it.each([
    ['README.md', null, 'already exists'],
    ['README.md', 'a'.repeat(40), 'has changed'],
    ['gone.md', 'a'.repeat(40), 'has been removed'],
  ])(
    'writes nothing when %s is not at %s',
    async (path, expectedRevision, cause) => {
      await expect(
        propose([NEW, { path, content: 'x', expectedRevision }]),
      ).rejects.toMatchObject({
        name: 'ConflictError',
        message: expect.stringContaining(`${path} ${cause} on main`),
      });
      expect(writes()).toEqual([]);
    },
  );

  it('does not take a link for a file', async () => {
    fs.symlinkSync('README.md', `${host.repository.root}/link`);
    host.repository.commit('Link', {});
    await expect(client.repositoryAt(web).readFile('link')).rejects.toThrow(
      'link is a link or a folder',
    );
  });

  it('gives one pull request to calls at once, and after its merge', async () => {
    const [first, second] = await Promise.all([propose(), propose()]);
    host.merge();
    expect([second, await propose()]).toMatchObject([
      first,
      { url: first.url, state: 'merged' },
    ]);
    expect(host.changes).toHaveLength(1);
  });

  it.each([
    ['before the pull request', PULLS, false],
    ['with the pull request made', PULLS, true],
    ['with the branch made', /refs$|repository\/commits$/, true],
  ])('finishes a try that failed %s', async (_, url, isAfterWork) => {
    host.refusal = { url, method: 'POST', status: 502, isAfterWork };
    await expect(propose()).rejects.toMatchObject({ isTemporary: true });
    host.refusal = undefined;
    expect((await propose()).number).toBe(1);
    expect(host.changes).toMatchObject([{ files: { [NEW.path]: 'é' } }]);
  });

  it('leaves alone a branch of that name with other content', async () => {
    host.repository.git('branch', BRANCH);
    await expect(propose()).rejects.toThrow(`${BRANCH} already exists`);
    expect(writes()).toEqual([]);
  });

  it("uses a user's token alone, and never shows it", async () => {
    await propose([NEW], 'of-a-user');
    expect(new Set(host.requests.map(r => r.authorization))).toEqual(
      new Set(['Bearer of-a-user']),
    );
    const error = await propose([NEW], 'of-a\nuser').catch(e => e);
    expect(error.stack).toContain('did not answer');
    expect(error.stack).not.toContain('of-a');
  });

  it.each([
    [
      'expired',
      undefined,
      /portal's token is not valid.*401/,
      'Portal operator',
    ],
    ['expired', 'mine', /your token is not valid/, 'Requester'],
    [
      'read-only',
      undefined,
      /cannot push to acme\/gitops.*403/,
      'Portal operator',
    ],
    ['read-only', 'mine', /your token cannot push/, 'Owner of the repository'],
    ['no-access', undefined, /cannot read it.*404/, 'Portal operator'],
  ] as const)(
    'explains a token that is %s (%s)',
    async (access, token, cause, who) => {
      host.tokens.set(token ?? 'of-the-portal', access);
      await expect(propose([NEW], token)).rejects.toMatchObject({
        message: expect.stringMatching(cause),
        isTemporary: false,
        remedy: { step: { who } },
      });
    },
  );

  it('never takes a missing branch or repository for a missing file', async () => {
    const read = () =>
      client.repositoryAt(web, { branch: 'live' }).readFile('README.md');
    await expect(read()).rejects.toThrow('acme/gitops has no branch live');
    host.tokens.set('of-the-portal', 'no-access');
    await expect(read()).rejects.toThrow('cannot read it');
  });

  it('explains a protected branch', async () => {
    host.protectedBranches = /^portal\//;
    await expect(propose()).rejects.toMatchObject({
      message: expect.stringMatching(/protect/),
      remedy: { step: { who: 'Owner of the repository' } },
    });
  });

  it('gives up on a host that hangs', async () => {
    host.refusal = { url: /./, status: 'hang' };
    const spy = jest.spyOn(AbortSignal, 'timeout');
    const timer = new AbortController();
    spy.mockReturnValueOnce(timer.signal);
    const result = propose();
    setImmediate(() => timer.abort());
    await expect(result).rejects.toThrow('did not answer within 10 seconds');
    expect(spy.mock.calls).toEqual([[10_000]]);
    spy.mockRestore();
  });

  it('polls conditionally', async () => {
    const repository = client.repositoryAt(web);
    await propose();
    const open = await repository.pullRequest(1);
    expect(open).toMatchObject({ state: 'open', etag: expect.any(String) });
    const { etag } = open as { etag: string };
    expect(await repository.pullRequest(1, etag)).toBe('not-modified');
    host.close();
    expect(await repository.pullRequest(1, etag)).toMatchObject({
      state: 'closed',
    });
    host.merge();
    expect(await repository.pullRequest(1, etag)).toMatchObject({
      state: 'merged',
      mergedAt: host.changes[0].mergedAt,
      mergeCommit: host.repository.find('main'),
    });
  });

  it('stops polling before the rate limit is used up', async () => {
    const prefix = type === 'github' ? 'x-ratelimit' : 'ratelimit';
    host.headers = {
      [`${prefix}-limit`]: '5000',
      [`${prefix}-remaining`]: '400',
      [`${prefix}-reset`]: `${Math.round(Date.now() / 1000) + 600}`,
    };
    await propose();
    host.requests.length = 0;
    await expect(client.repositoryAt(web).pullRequest(1)).rejects.toThrow(
      'nearly used up',
    );
    expect(host.requests).toEqual([]);
  });

  it("does not hold a user's rate limit against the portal", async () => {
    host.refusal = { url: /./, status: 429 };
    await expect(propose([NEW], 'mine')).rejects.toThrow('limit is used up');
    host.refusal = undefined;
    expect((await propose()).number).toBe(1);
  });
});
