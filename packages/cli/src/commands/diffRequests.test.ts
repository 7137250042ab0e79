import {
  crd,
  GitRepository,
  object,
  suiteScratch,
} from 'api-readiness-test-support';
import { cli } from '../__testUtils__/cli';

const scratch = suiteScratch();

function definition(version: string, minimum: number) {
  const spec = {
    type: 'object',
    properties: { size: { type: 'integer', minimum } },
  };
  const schema = { type: 'object', properties: { spec } };
  return {
    'widget.json': JSON.stringify(
      crd(`test.example.org/${version}`, 'Widget', { schema }),
    ),
  };
}

const request = (name: string, size: number) =>
  JSON.stringify(
    object('test.example.org/v1', 'Widget', name, { spec: { size } }),
  );

function diff(
  after: Record<string, string>,
  requests = scratch.folder({
    'small.yaml': request('small', 2),
    'large.yaml': request('large', 9),
    'values.yaml': 'replicas: 2',
  }),
) {
  const repository = new GitRepository(scratch.folder({}));
  repository.commit('Before', definition('v1', 1));
  repository.commit('After', after);
  return cli(
    'diff',
    '--json',
    '--repo',
    repository.root,
    '--base',
    'HEAD~1',
    '--requests',
    requests,
  );
}

const aboutApis = (stdout: string) =>
  JSON.parse(stdout).changes.filter(
    ({ api, code }) => api && code !== 'version-added',
  );

describe('diff --requests', () => {
  it('names the file of a request that would become invalid', async () => {
    const { status, stdout } = await diff(definition('v1', 5));
    expect(status).toBe(1);
    expect(aboutApis(stdout)).toMatchObject([
      {
        code: 'request-invalid',
        estate: null,
        requests: [{ file: expect.stringMatching(/small.yaml$/), line: 1 }],
      },
    ]);
  });

  it('says once that a version in use goes', async () => {
    expect(aboutApis((await diff(definition('v2', 1))).stdout)).toMatchObject([
      { code: 'update-refused' },
      { code: 'version-removed', effect: 'breaks', count: 2 },
      { code: 'definition-changed' },
    ]);
  });

  it('refuses a folder that is not there', async () => {
    expect(await diff(definition('v1', 5), 'no-such-folder')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('no-such-folder'),
    });
  });
});
