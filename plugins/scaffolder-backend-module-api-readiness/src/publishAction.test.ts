import { mockCredentials, mockServices } from '@backstage/backend-test-utils';
import { readFiles, suiteScratch } from 'api-readiness-test-support';
import { createPublishAction } from './publishAction';

const allowed = {
  allowed: true,
  reasons: [],
  files: [],
  manifest: 'kind: Bucket\n',
  subject: { kind: 'Bucket', name: 'b', file: 'bucket-b.yaml' },
};
const target = { provider: 'gitlab' };

const scratch = suiteScratch();

async function run(answer, isDryRun = false, { workspacePath, ...input } = {}) {
  const client = {
    previewRequest: jest.fn().mockResolvedValue(answer),
    publishRequest: jest.fn().mockResolvedValue(answer),
  };
  const outputs = {};
  await createPublishAction({ auth: mockServices.auth(), client }).handler({
    input: {
      api: 'buckets',
      estate: 'prod',
      request: {},
      token: 'own',
      ...input,
    },
    workspacePath,
    isDryRun,
    logger: mockServices.logger.mock(),
    task: { id: 'task' },
    getInitiatorCredentials: async () => mockCredentials.user(),
    output: (name, value) => (outputs[name] = value),
  });
  return { outputs, ...client };
}

describe('api-readiness:publish', () => {
  it("publishes with the user's token, but not in a dry run", async () => {
    const pullRequest = { url: 'https://git.example.org/7', number: 7 };
    const real = await run({ ...allowed, target, pullRequest });
    expect(real.publishRequest.mock.lastCall[0]).toMatchObject({
      operation: 'create',

      token: 'own',
    });
    expect(real.outputs).toEqual({
      url: pullRequest.url,
      manifest: allowed.manifest,
      summary: expect.stringContaining('merge request 7'),
    });
    const dry = await run({ ...allowed, target }, true);
    expect(dry.publishRequest).not.toHaveBeenCalled();
    expect(dry.outputs.summary).toContain('A dry run opens no');
  });

  it('speaks of no pull request where there is no repository', async () => {
    const { summary } = (await run(allowed)).outputs;
    expect(summary).toContain(allowed.manifest);
    expect(summary).not.toMatch(/(pull|merge) request/);
  });

  it.each([
    [
      {
        allowed: false,
        reasons: [{ code: 'rule', effect: 'blocks', message: 'The cause.' }],
      },
      /The cause\.$/,
    ],
    [
      { ...allowed, target, failure: { code: 'host', message: 'The cause.' } },
      /The cause\..*download the manifest/,
    ],
  ])('says a cause once, with no stack trace (%#)', async (answer, message) => {
    const error = await run(answer).catch(thrown => thrown);
    expect(error.message).toMatch(message);
    expect(error.stack).not.toMatch(/The cause|\n/);
  });
});

it('writes the manifest into the workspace, never over a file and never outside it', async () => {
  const workspacePath = scratch.folder();
  const write = (targetPath, answer = allowed) =>
    run(answer, false, { workspacePath, targetPath });
  expect((await write('estates/prod')).outputs.path).toBe(
    'estates/prod/bucket-b.yaml',
  );
  await expect(
    write('estates/prod', { ...allowed, manifest: 'other' }),
  ).rejects.toThrow('estates/prod/bucket-b.yaml already exists');
  await expect(write('..')).rejects.toThrow(/outside its parent/);
  expect(readFiles(workspacePath)).toEqual({
    'estates/prod/bucket-b.yaml': allowed.manifest,
  });
});
