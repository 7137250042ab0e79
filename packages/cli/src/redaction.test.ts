import path from 'node:path';
import {
  connection,
  DEMO_PLATFORM,
  erroring,
  grafanaEstate,
  listOf,
  namesIn,
  NOW,
  PROJECT_ROOT,
  seededPatterns,
  suiteScratch,
  withoutGuesses,
} from 'api-readiness-test-support';

import { cli } from './__testUtils__/cli';

jest.setTimeout(120_000);

const scratch = suiteScratch();
const COMMON = ['--repo', DEMO_PLATFORM, '--now', NOW.toISOString()];

async function checkDemo(...flags: string[]) {
  const estates = ['prod-eu', 'prod-us', 'staging'].flatMap(name => [
    '--estate',
    `${name}=${path.join(PROJECT_ROOT, `examples/estates/${name}.yaml`)}`,
  ]);
  const report = JSON.parse(
    (await cli('check', ...COMMON, ...estates, '--json', ...flags)).stdout,
  );
  return namesIn({
    ...report,
    apis: report.apis.map(withoutGuesses),
    records: report.records.map(({ apis, relatedApis, ...record }) => record),
    problems: [],
  });
}

describe('--redact', () => {
  it('changes no name, id or verdict', async () => {
    const expected = await checkDemo();
    expect(
      expected.filter(line => line.endsWith('verdict=blocked')),
    ).not.toEqual([]);
    for (const pattern of seededPatterns(21, 16))
      expect([pattern, await checkDemo('--redact', pattern)]).toEqual([
        pattern,
        expected,
      ]);
  });

  it("hides the prose of a repository's records and register", async () => {
    const args = ['check', ...COMMON, '--json'];
    expect((await cli(...args)).stdout).toMatch(
      /Cloud refuses.*quota in the US|quota in the US.*Cloud refuses/s,
    );
    expect(
      (await cli(...args, '--redact', 'Cloud refuses|quota in the US')).stdout,
    ).not.toMatch(/Cloud refuses|quota in the US/);
  });

  it.each([[[]], [['--json']]])(
    'hides a match in an error, and in the advice made of it %j',
    async flags => {
      const child = erroring(
        'connect failed: cannot get referenced ProviderConfig: ClusterProviderConfig.grafana.m.crossplane.io "zebra7" not found',
      );
      const objects = [
        ...grafanaEstate(),
        ...connection('a/one', { child }),
        ...connection('b/two', { child }),
      ];
      const args = [
        'check',
        ...COMMON,
        '--estate',
        `lab=${scratch.file('lab.json', listOf(objects))}`,
        '--verbose',
        ...flags,
      ];
      expect((await cli(...args)).stdout).toContain('zebra7');
      expect(
        (await cli(...args, '--redact', 'io "zebra\\d"')).stdout,
      ).not.toContain('zebra7');
    },
  );
});
