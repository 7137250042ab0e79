import {
  listOf,
  runningPackage,
  suiteScratch,
} from 'api-readiness-test-support';
import { cli } from './__testUtils__/cli';

const scratch = suiteScratch();

const pin = (tag: string) =>
  `{ apiVersion: pkg.crossplane.io/v1, kind: Provider, metadata: { name: sql }, spec: { package: "example.org/sql:${tag}" } }`;

function check(...args: string[]) {
  const repo = scratch.folder({
    'base/sql.yaml': pin('v2'),
    'sites/eu/sql.yaml': pin('v1'),
  });
  const snapshot = scratch.file(
    'estate.json',
    listOf(runningPackage('Provider', 'sql', 'example.org/sql:v1')),
  );
  const estates = ['prod', 'lab'].map(name => `--estate=${name}=${snapshot}`);
  return cli('check', '--json', '--repo', repo, ...estates, ...args);
}

describe('--overlay', () => {
  it('gives a folder to one estate alone', async () => {
    const { stdout } = await check('--overlay', 'prod=sites/eu');
    expect(JSON.parse(stdout).estates).toMatchObject([
      { name: 'prod', packages: [{ state: 'current' }] },
      { name: 'lab', packages: [{ state: 'drifted' }] },
    ]);
  });

  it.each([
    ['prod', 'ESTATE=PATH'],
    ['qa=sites/eu', 'no estate has that name'],
    ['prod=sites/us', 'no repository has that path'],
  ])('refuses %s', async (value, cause) => {
    expect(await check('--overlay', value)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(cause),
    });
  });
});
