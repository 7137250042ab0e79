import {
  demoFiles,
  grafanaEstate,
  runningPackage,
} from 'api-readiness-test-support';
import { judge } from '../__testUtils__/judge';
import { provider } from '../__testUtils__/rendering';

const API = 'apis/grafana-connection.yaml';

describe("an estate's own folder", () => {
  const stateWith = async (files: Record<string, string>) => {
    const running = runningPackage('Provider', 'sql', 'example.org/sql:v1');
    const { assessment } = await judge(running, { files });
    return assessment.packages.find(({ name }) => name === 'sql')?.state;
  };

  it.each([
    ['current', { 'base/sql.yaml': 'v2', 'clusters/prod/sql.yaml': 'v1' }],
    ['drifted', { 'base/sql.yaml': 'v1', 'clusters/prod/sql.yaml': 'v2' }],
    [
      'drifted',
      {
        'base/sql.yaml': 'v2',
        'envs/a/sql.yaml': 'v1',
        'envs/b/sql.yaml': 'v1',
      },
    ],
    ['unverifiable', { 'envs/a/sql.yaml': 'v2', 'envs/b/sql.yaml': 'v3' }],
  ])('makes a package %s, given %j', async (state, tags) => {
    const files = Object.entries(tags).map(([file, tag]) => [
      file,
      provider(tag),
    ]);
    expect(await stateWith(Object.fromEntries(files))).toBe(state);
  });

  it.each([
    ['prod', ['schema-drift']],
    ['lab', []],
  ])('decides its schema, when %s has another', async (estate, codes) => {
    const files = demoFiles();
    const { cell, platform } = await judge(grafanaEstate(), {
      files: {
        ...files,
        'clusters/other/README.md': '',
        [`clusters/${estate}/api.yaml`]: files[API].replace(
          'maxLength: 29',
          'maxLength: 9',
        ),
      },
    });
    const { findings } = cell('GrafanaProvisioningConnection');
    expect(findings.map(({ code }) => code)).toEqual(codes);
    expect(platform.problems).toEqual([]);
  });
});
