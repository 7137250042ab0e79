import { listOf, suiteScratch } from 'api-readiness-test-support';
import { cli } from '../__testUtils__/cli';

const scratch = suiteScratch();

const bucket = (group: string) =>
  `{ apiVersion: apiextensions.crossplane.io/v2, kind: CompositeResourceDefinition, metadata: { name: buckets.${group} }, spec: { group: ${group}, names: { kind: Bucket, plural: buckets }, versions: [{ name: v1, served: true }] } }`;

function check(files: Record<string, string>, ...args: string[]) {
  const repo = scratch.folder({ 'a.yaml': bucket('a.example.org'), ...files });
  const prod = scratch.file(
    'prod.json',
    listOf([
      { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'default' } },
    ]),
  );
  return cli('check', '--repo', repo, `--estate=prod=${prod}`, ...args);
}

describe('check', () => {
  it('gives the group of a kind that is in two', async () => {
    const { stdout } = await check({ 'b.yaml': bucket('b.example.org') });
    expect(stdout).toMatch(
      /^Bucket \(a\.example\.org\) .*\nBucket \(b\.example\.org\) /m,
    );
  });

  const withUnreadable = (kind: string) =>
    check(
      { 'api-readiness.yaml': `apis: [{ kind: ${kind}, unusable: Not yet }]` },
      `--estate=lab=${scratch.file('lab.json', '{ "items": [')}`,
      '--json',
    );

  it('judges the other estates when the register names a kind that an unreadable one may define', async () => {
    const { stdout } = await withUnreadable('Telescope');
    expect(JSON.parse(stdout).apis[0].estates).toMatchObject({
      prod: { verdict: 'not-installed' },
      lab: { verdict: 'unknown' },
    });
  });

  it('still refuses a typo then', async () => {
    expect(await withUnreadable('Bukcet')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('Did you mean "Bucket"?'),
    });
  });
});
