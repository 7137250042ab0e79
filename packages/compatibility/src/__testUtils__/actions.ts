import { mockCredentials, mockServices } from '@backstage/backend-test-utils';
import { readFiles } from 'api-readiness-test-support';

/** Runs a scaffolder action as a template's step would. */
export async function runStep(action, input, workspacePath: string) {
  const output = {};
  const refusal = await action
    .handler({
      input,
      workspacePath,
      logger: mockServices.logger.mock(),
      task: { id: '0123456789' },
      user: { ref: 'user:default/mock' },
      getInitiatorCredentials: async () => mockCredentials.user(),
      output: (name, value) => (output[name] = value),
    })
    .then(
      () => null,
      error => error.name,
    );
  return { refusal, output, files: Object.keys(readFiles(workspacePath)) };
}

export async function callTool(registry, name: string, input) {
  const { output } = await registry.invoke({
    id: `test:${name}`,
    input,
    credentials: mockCredentials.user(),
  });
  return JSON.parse(JSON.stringify(output));
}
