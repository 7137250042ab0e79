import assert from 'node:assert';
import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import { mockServices, startTestBackend } from '@backstage/backend-test-utils';
import {
  DATABASE_API,
  DEMO_PLATFORM,
  eventually,
  PROJECT_ROOT,
} from 'api-readiness-test-support';
// eslint-disable-next-line @backstage/no-mixed-plugin-imports -- the test starts the real plugin
import apiReadinessPlugin from 'backstage-plugin-api-readiness-backend';
import exampleModule from '.';

jest.setTimeout(120_000);

const snapshot = path.join(PROJECT_ROOT, 'examples/estates/prod-us.yaml');
const QUOTA = {
  causeId: 'example/aws-quota',
  actor: 'platform',
};
const SUMMARY = 'The AWS account has used up one of its RDS quotas.';
const ACTION = 'Ask the cloud team to raise the RDS quota.';

/** Runs the command from its source, in a process of its own. */
async function command(args, input = '') {
  const running = promisify(execFile)(
    process.execPath,
    [
      '--require',
      '@backstage/cli/config/nodeTransform.cjs',
      '--eval',
      "require('./packages/cli/src').main()",
      'api-readiness',
      ...args,
      '--json',
      '--extensions',
      path.join(__dirname, 'rules.ts'),
    ],
    { cwd: PROJECT_ROOT },
  );
  running.child.stdin.end(input);
  return JSON.parse((await running).stdout);
}

describe('the example module', () => {
  let backend;
  let readiness;
  const call = async (route, body?) => {
    const response = await fetch(
      `http://127.0.0.1:${backend.server.port()}/api/api-readiness${route}`,
      body && {
        method: 'POST',
        headers: { 'Content-Type': 'application/json' },
        body: JSON.stringify(body),
      },
    );
    return response.json();
  };

  beforeAll(async () => {
    const apiReadiness = {
      admins: ['user:default/mock'],
      repositories: [{ path: DEMO_PLATFORM }],
      estates: [{ name: 'prod-us', snapshot }],
    };
    backend = await startTestBackend({
      features: [
        apiReadinessPlugin,
        exampleModule,
        mockServices.rootConfig.factory({ data: { apiReadiness } }),
      ],
    });
    await eventually(async () => {
      const api = await call(`/apis/${DATABASE_API}`);
      readiness = api.estates['prod-us'];
      assert(api.location && readiness.verdict === 'blocked');
    });
  });
  afterAll(() => backend.stop());

  it('adds its findings, and its cause to the built-in ones', () => {
    const withCode = code =>
      readiness.findings.find(finding => finding.code === code);
    expect(readiness.reason).toBe(withCode('support/overdue').message);
    expect(withCode('supply-chain/no-digest').message).toContain(
      'function-data',
    );
    expect(withCode('instances-failing').details).toMatchObject([
      { ...QUOTA, instances: ['ledger'], diagnosis: SUMMARY, action: ACTION },
      {
        instances: ['index'],
        diagnosis: expect.stringContaining('rds:CreateDBInstance'),
      },
    ]);
  });

  it('gives the same findings through the command', async () => {
    const { apis } = await command([
      'check',
      '--repo',
      DEMO_PLATFORM,
      '--estate',
      `prod-us=${snapshot}`,
    ]);
    const { verdict, findings } = apis.find(({ id }) => id === DATABASE_API)
      .estates['prod-us'];
    expect(readiness).toMatchObject({ verdict, findings });
  });

  it('explains an instance and a pasted error, as the command does', async () => {
    const { items } = await call(
      `/instances?api=${DATABASE_API}&namespace=billing&state=failing`,
    );
    const [{ diagnosis, nodes, cause }] = items;
    const expected = { ...QUOTA, summary: SUMMARY, fix: ACTION };
    expect(diagnosis).toMatchObject(expected);
    const { message } = nodes[cause];
    const explained = await call('/explain', { message });
    expect(explained).toMatchObject(expected);
    expect(await command(['explain'], message)).toEqual([explained]);
  });
});
