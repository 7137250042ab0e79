import path from 'node:path';
import {
  DEMO_PLATFORM,
  PROJECT_ROOT,
  suiteScratch,
} from 'api-readiness-test-support';
import { cli, cliWithInput } from './__testUtils__/cli';

const scratch = suiteScratch();
const example = [
  '--extensions',
  path.join(
    PROJECT_ROOT,
    'plugins/api-readiness-backend-module-example/src/rules.ts',
  ),
];
const inputs = [
  '--repo',
  DEMO_PLATFORM,
  '--estate',
  `prod-us=${path.join(PROJECT_ROOT, 'examples/estates/prod-us.yaml')}`,
];

describe('--extensions', () => {
  it('has check print the codes of its findings, and the action of its cause', async () => {
    const { stdout } = await cli('check', ...inputs, ...example);
    expect(stdout).toContain('From a module: support/overdue');
    expect(stdout).toContain('From a module: supply-chain/no-digest');
    expect(stdout).toContain(
      "The API's owner: Ask the cloud team to raise the RDS quota.",
    );
  });

  it('has preflight refuse a request that only its check blocks', async () => {
    const request = scratch.file(
      'request.yaml',
      'apiVersion: platform.example.org/v1\nkind: PostgresDatabase\nmetadata: { name: new, namespace: billing }\nspec: { sizeGb: 50 }',
    );
    expect((await cli('preflight', request, ...inputs)).status).toBe(0);
    expect(
      await cli('preflight', request, ...inputs, ...example),
    ).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('(api-blocked)'),
    });
  });

  it('has explain say who acts', async () => {
    const { stdout } = await cliWithInput(
      'operation error EC2: VpcQuotaExceeded',
      'explain',
      ...example,
    );
    expect(stdout).toMatch(/EC2 quotas.*Who acts +The API's owner/s);
  });

  it.each([
    ['exports.other = 1', 'it exports neither "checks" nor "causes"'],
    ['exports.checks = {}', 'its "checks" must be an array'],
    ['exports.checks = [{ id: "a" }]', 'The check "a" is not valid at run'],
    ['throw new Error("broken")', 'broken'],
    [undefined, 'there is no such file'],
  ])('refuses a file that holds %s', async (source, message) => {
    const file = source ? scratch.file('rules.js', source) : 'absent.js';
    expect(await cli('check', ...inputs, '--extensions', file)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(`--extensions ${file}: ${message}`),
    });
  });
});
