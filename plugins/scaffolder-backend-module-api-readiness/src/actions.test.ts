import { mockCredentials, mockServices } from '@backstage/backend-test-utils';
import { suiteScratch } from 'api-readiness-test-support';
import { parse } from 'yaml';
import { createPreflightAction } from './actions';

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
    client: { preflight: ask },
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

describe('api-readiness:preflight', () => {
  it('asks as the user, fails on a refusal, and has an example', async () => {
    const create = createPreflightAction;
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
  });
});
