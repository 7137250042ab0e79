import {
  functionPin,
  GitHost,
  GitRepository,
  listOf,
  runningPackage,
  suiteScratch,
} from 'api-readiness-test-support';
import { startPlugin } from '../__testUtils__/backend';

const scratch = suiteScratch();
const image = (tag: string) => `registry.example.org/acme/fn:${tag}`;
const pin = (tag: string) => functionPin('fn', image(tag));
const PINS = 'my platform/packages/fn.yaml';
const stops: (() => unknown)[] = [];
afterEach(() => Promise.all(stops.splice(0).map(stop => stop())));

async function start(type: 'github' | 'gitlab' | 'path', branch = 'main') {
  const repository = new GitRepository(scratch.folder());
  repository.commit('Add it', { 'my platform/fn.yaml': pin('v1') });
  const fix = repository.commit('Fix it', { 'my platform/fn.yaml': pin('v2') });
  repository.commit('Move it', { [PINS]: pin('v2') }, ['my platform/fn.yaml']);
  repository.commit('Update it', { [PINS]: pin('v3') });
  if (branch !== 'main') repository.git('branch', branch);
  const host = await GitHost.start(repository);
  host.merges.set(fix, '2026-09-02T08:00:00Z');

  const web = `http://${host.host}/acme/platform`;
  const url = `${web}${type === 'gitlab' ? '/-' : ''}/tree/${branch}/my%20platform`;
  const estate = listOf(runningPackage('Function', 'fn', image('v1')));
  const plugin = await startPlugin(
    {
      repositories: [
        type === 'path'
          ? { path: `${repository.root}/my platform`, sourceUrl: url }
          : { url },
      ],
      estates: [{ name: 'prod', snapshot: scratch.file('prod.json', estate) }],
    },
    {
      config: {
        integrations:
          type === 'path'
            ? {}
            : { [type]: [host.integration(type, 'the-token')] },
      },
    },
  );
  stops.push(
    () => plugin.backend.stop(),
    () => host.stop(),
  );
  async function read() {
    host.requests.length = 0;
    await plugin.sync();
    return (await plugin.get('/estates/prod')).packages[0];
  }
  const subjects = async () => (await read()).behind?.map(c => c.subject);
  return { plugin, repository, host, fix, web, read, subjects };
}

it('reads the history of a path with Git, and links to its sourceUrl', async () => {
  const { repository, read, subjects, fix, web } = await start('path');
  expect((await read()).behind[1].url).toBe(`${web}/commit/${fix}`);
  repository.commit('Go on', { [PINS]: pin('v4') });
  expect(await subjects()).toEqual(['Go on', 'Update it', 'Fix it']);
});

it('names the permission that reading from GitHub lacks', async () => {
  const { plugin, host } = await start('github');
  host.refusal = { url: /\/status/, status: 403 };
  await plugin.sync();
  const { repositories } = await plugin.get('/platform');
  expect(repositories[0].error.detail).toContain('Commit statuses: read');
});

describe.each(['github', 'gitlab'] as const)('a URL on %s', type => {
  const FILES = /\/(?:contents|files)\//;

  it('follows a moved file, and reads only what a new commit adds', async () => {
    const { repository, host, read, subjects, fix } = await start(type);
    expect((await read()).behind).toMatchObject([
      { subject: 'Update it', mergedAt: '2026-09-04T00:00:00.000Z' },
      {
        subject: 'Fix it',
        commit: fix,
        date: '2026-09-02T00:00:00.000Z',
        mergedAt: '2026-09-02T08:00:00.000Z',
        url: expect.stringContaining(`/commit/${fix}`),
      },
    ]);
    const files = () => host.requests.filter(({ url }) => FILES.test(url));
    expect(new Set(files().map(r => r.authorization))).toEqual(
      new Set(['Bearer the-token']),
    );

    await read();
    expect(host.requests.filter(r => /per_page=100/.test(r.url))).toEqual([]);
    repository.commit('Go on', { [PINS]: pin('v4') });
    expect(await subjects()).toEqual(['Go on', 'Update it', 'Fix it']);
    expect(files().length).toBeLessThanOrEqual(2);
  });

  it('reads a branch with a slash in its name', async () => {
    const { repository, subjects } = await start(type, 'release/1');
    repository.commit('Only on main', { [PINS]: pin('v4') });
    expect(await subjects()).toEqual(['Update it', 'Fix it']);
  });

  it('tries again after a fault, and keeps what it knew through one', async () => {
    const { repository, host, read, subjects } = await start(type);
    host.refusal = { url: FILES, status: 502 };
    expect((await read()).behindUnknown).toMatch(/unknown, since Git.* 502/);
    host.refusal = undefined;
    expect(await subjects()).toEqual(['Update it', 'Fix it']);
    host.refusal = { url: /per_page=100/, status: 502 };
    repository.commit('Explain', { 'my platform/README.md': 'Text' });
    expect(await subjects()).toEqual(['Update it', 'Fix it']);
  });

  it('asks nothing more until a rate limit ends', async () => {
    const { host, read } = await start(type);
    const headers = { 'retry-after': '600' };
    host.refusal = {
      url: FILES,
      status: type === 'github' ? 403 : 429,
      headers,
    };
    await read();
    expect((await read()).behindUnknown).toMatch(/rate limit is used up/);
    expect(host.requests.filter(({ url }) => FILES.test(url))).toEqual([]);
  });

  it('gives the order without leave to read pull requests', async () => {
    const { host, read } = await start(type);
    host.refusal = { url: /pulls|merge_requests/, status: 403 };
    const { behind } = await read();
    expect(behind.map(c => c.mergedAt)).toEqual([undefined, undefined]);
  });
});
