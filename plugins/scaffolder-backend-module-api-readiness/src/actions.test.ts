import fs from 'node:fs';
import path from 'node:path';
import { mockCredentials, mockServices } from '@backstage/backend-test-utils';
import { suiteScratch } from 'api-readiness-test-support';
import { parse } from 'yaml';
import { createPreflightAction, createRequestAction } from './actions';

const scratch = suiteScratch();
const user = mockCredentials.user('user:default/sam');
const prepared = {
  allowed: true,
  reasons: [],
  manifest: 'kind: Bucket\n',
  subject: {
    kind: 'Bucket',
    namespace: 'team',
    name: 'b',
    file: 'prod/team/bucket-b.yaml',
  },
};

async function run(create, answer, input = {}) {
  const ask = jest.fn().mockResolvedValue(answer);
  const outputs = {};
  const workspacePath = scratch.folder();
  await create({
    auth: mockServices.auth(),
    client: { preflight: ask, prepareRequest: ask },
  }).handler({
    input: { estate: 'prod', request: {}, ...input },
    workspacePath,
    logger: mockServices.logger.mock(),
    task: { id: '0123456789' },
    user: { ref: 'user:default/sam' },
    getInitiatorCredentials: async () => user,
    output: (name, value) => (outputs[name] = value),
  });
  return { outputs, workspacePath, token: ask.mock.lastCall[1].token };
}

describe('the actions', () => {
  it.each([createPreflightAction, createRequestAction])(
    'ask as the user, fail on a refusal, and have an example (%#)',
    async create => {
      expect((await run(create, prepared)).token).toBe(
        mockCredentials.service.token({
          onBehalfOf: user,
          targetPluginId: 'api-readiness',
        }),
      );
      const reasons = [
        {
          code: 'api-blocked',
          effect: 'blocks',
          message: 'It is blocked.',
          next: 'Team: move the pin.',
        },
      ];
      await expect(run(create, { allowed: false, reasons })).rejects.toThrow(
        '(api-blocked) It is blocked. Team: move the pin.',
      );
      const action = create({});
      expect(parse(action.examples[0].example).steps[0].action).toBe(action.id);
    },
  );

  it('write the manifest, and never outside the workspace', async () => {
    const { workspacePath, outputs } = await run(createRequestAction, prepared);
    expect(
      fs.readFileSync(path.join(workspacePath, outputs.path), 'utf8'),
    ).toBe(prepared.manifest);
    expect([outputs.branchName, outputs.provider]).toEqual([
      'request/bucket-b-01234567',
      undefined,
    ]);
    await expect(
      run(createRequestAction, {
        ...prepared,
        subject: { ...prepared.subject, file: '../x.yaml' },
      }),
    ).rejects.toThrow(/outside its parent/);
  });

  it("keep other people's text as text in the pull request", async () => {
    const reasons = [
      {
        code: 'api-blocked',
        effect: 'warns',
        overridden: true,
        message: 'Blocked.',
      },
      {
        code: 'narrowing',
        effect: 'warns',
        message: 'Ask @all\n/merge ![x](y)',
      },
    ];
    const { outputs } = await run(
      createRequestAction,
      { ...prepared, reasons },
      { overrideReason: '```\n/merge' },
    );
    expect(outputs.description).toContain('````text\n```\n/merge\n````');
    expect(outputs.description).toContain(
      '- **narrowing**: Ask @\u2060all /merge \\!\\[x\\](y)',
    );
  });
});

it('stores and audits nothing in a dry run', async () => {
  const client = {
    preflight: async () => ({ ...prepared, api: 'buckets.example.org' }),
    previewRequest: async () => prepared,
    prepareRequest: jest.fn(),
  };
  const output = jest.fn();
  await createRequestAction({ auth: mockServices.auth(), client }).handler({
    isDryRun: true,
    input: { estate: 'prod', request: {} },
    workspacePath: scratch.folder(),
    logger: mockServices.logger.mock(),
    task: { id: '0123456789' },
    getInitiatorCredentials: async () => user,
    output,
  });
  expect(output).toHaveBeenCalledWith('path', prepared.subject.file);
  expect(client.prepareRequest).not.toHaveBeenCalled();
});
