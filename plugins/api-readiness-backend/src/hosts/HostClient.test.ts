import { generateKeyPairSync } from 'node:crypto';
import { mockServices } from '@backstage/backend-test-utils';
import { ConfigReader } from '@backstage/config';
import { ScmIntegrations } from '@backstage/integration';
import { GitHost } from 'api-readiness-test-support';
import { HostClient } from './HostClient';
import { createRepositoryLoader } from './loadRepository';

const BRANCH = 'portal/one';
let host: GitHost;
let web: string;
beforeEach(async () => {
  host = await GitHost.start();
  web = `http://${host.host}/acme/gitops`;
});
afterEach(() => host.stop());

const clientOf = (
  integrations: ConstructorParameters<typeof ConfigReader>[0],
) =>
  new HostClient(
    ScmIntegrations.fromConfig(new ConfigReader({ integrations })),
  );
const clientFor = (type: 'github' | 'gitlab') =>
  clientOf({ [type]: [host.integration(type)] });
const propose = (client: HostClient) =>
  client.repositoryAt(web).propose({
    branch: BRANCH,
    title: 'Do it',
    description: 'Why',
    changes: [{ path: 'a.yaml', content: 'a', expectedRevision: null }],
  });

describe('GitHub', () => {
  it('is asked for one version of its API', async () => {
    await propose(clientFor('github'));
    expect(new Set(host.requests.map(r => r.apiVersion))).toEqual(
      new Set(['2022-11-28']),
    );
  });

  it('is not asked again after a secondary rate limit, for pull requests or for issues', async () => {
    const client = clientFor('github');
    host.refusal = {
      url: /./,
      status: 403,
      headers: { 'x-ratelimit-remaining': '4000' },
      body: { message: 'You have exceeded a secondary rate limit.' },
    };
    const limited = {
      message: expect.stringContaining('rate limit is used up until'),
      isTemporary: true,
    };
    await expect(propose(client)).rejects.toMatchObject(limited);
    const octokit = client.octokit(web, new AbortController().signal);
    await expect(
      octokit.request('GET /repos/acme/gitops/issues'),
    ).rejects.toMatchObject(limited);
    expect(host.requests).toHaveLength(1);
  });

  it.each([[undefined], [['another']]])(
    'asks the owner to install an App that is on %j',
    async repositories => {
      const privateKey = generateKeyPairSync('rsa', { modulusLength: 2048 })
        .privateKey.export({ type: 'pkcs8', format: 'pem' })
        .toString();
      const apps = [{ appId: 1, privateKey, clientId: 'a', clientSecret: 'b' }];
      host.appRepositories = repositories;
      const client = clientOf({
        github: [{ ...host.integration('github'), token: undefined, apps }],
      });
      await expect(propose(client)).rejects.toMatchObject({
        message: expect.stringContaining('App is not installed on acme/gitops'),
        isTemporary: false,
        remedy: { step: { who: 'Owner of the repository' } },
      });
    },
  );

  it("ignores a pull request from another branch, or from a fork's", async () => {
    const pull = (number: number, ref: string, id: number) => ({
      number,
      html_url: `${web}/pull/${number}`,
      state: 'open',
      head: { ref, repo: { id } },
      base: { ref: 'main', repo: { id: 1 } },
    });
    const body = [pull(7, 'other', 1), pull(8, BRANCH, 2), pull(9, BRANCH, 1)];
    host.refusal = { url: /pulls/, status: 200, body };
    const repository = clientFor('github').repositoryAt(web);
    expect((await repository.findPullRequest(BRANCH))?.number).toBe(9);
  });
});

it.each([
  [
    'gitlab',
    405,
    'Non GET methods are not allowed for moved projects',
    'acme/gitops has moved',
    'Portal operator',
  ],
  [
    'github',
    422,
    'Repository rule violations found. Commits must have verified signatures.',
    'requires signed commits',
    'Owner of the repository',
  ],
] as const)(
  'explains that %s answers %d, "%s"',
  async (type, status, message, cause, who) => {
    host.refusal = {
      url: /refs$|repository\/commits$/,
      method: 'POST',
      status,
      body: { message },
    };
    await expect(propose(clientFor(type))).rejects.toMatchObject({
      message: expect.stringContaining(cause),
      remedy: { step: { who } },
    });
  },
);

describe.each(['github', 'gitlab'] as const)('a client of %s', type => {
  it('sends a failed write once', async () => {
    host.refusal = { url: /./, method: 'POST', status: 502 };
    await expect(propose(clientFor(type))).rejects.toMatchObject({
      explanation: expect.stringContaining('not confirmed'),
    });
    expect(host.requests.filter(r => r.method === 'POST')).toHaveLength(1);
  });

  it.each([
    [
      'unexpected response',
      { headers: { 'content-type': 'text/html' }, body: '<html>' },
    ],
    ['over the limit of 16 MB', { body: 'a'.repeat(17 * 1024 * 1024) }],
  ])('reports an answer as "%s"', async (message, answer) => {
    host.refusal = { url: /./, status: 200, ...answer };
    await expect(propose(clientFor(type))).rejects.toThrow(message);
  });

  it('finds where a branch with a slash ends', async () => {
    host.repository.commit('Add', { 'apis/a.yaml': 'a' });
    host.repository.git('branch', 'release/1');
    const tree = `${web}${type === 'gitlab' ? '/-' : ''}/tree/release/1`;
    const client = clientFor(type);
    expect(await client.repositoryAt(`${tree}/apis`).listFiles('')).toEqual([
      'a.yaml',
    ]);
    expect(await client.repositoryAt(tree).listFiles('')).toEqual([
      'README.md',
    ]);
  });
});

it.each([
  ['gitlab.com/a/b/c', 'gitlab.com/a/b/c/-/tree/HEAD'],
  [
    'gitlab.com/a/b/-/tree/main/apis?ref_type=heads',
    'gitlab.com/a/b/-/tree/main/apis',
  ],
  ['github.com/a/b?tab=readme-ov-file', 'github.com/a/b/tree/HEAD'],
  [
    'github.com/a/b/tree/release/1?tab=readme-ov-file',
    'github.com/a/b/tree/release/1',
  ],
])('links to a file of %s', (url, folder) => {
  const { linkTo } = createRepositoryLoader(
    mockServices.urlReader.mock(),
    clientOf({}),
  );
  expect(
    linkTo({ name: 'a', exclude: [], url: `https://${url}` }, 'x/y.yaml'),
  ).toBe(`https://${folder}/x/y.yaml`);
});
