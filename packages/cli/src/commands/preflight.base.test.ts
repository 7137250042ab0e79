import fs from 'node:fs';
import path from 'node:path';
import {
  crd,
  GitRepository,
  installed,
  listOf,
  suiteScratch,
} from 'api-readiness-test-support';
import { stringify } from 'yaml';
import { cli } from '../__testUtils__/cli';

const scratch = suiteScratch();

const size = {
  type: 'integer',
  'x-kubernetes-validations': [{ rule: 'self >= oldSelf' }],
};
const definition = crd('test.example.org/v1', 'Widget', {
  namespaced: true,
  schema: {
    type: 'object',
    properties: { spec: { type: 'object', properties: { size } } },
  },
});
const widget = (name: string, value: unknown, namespace?: string) => ({
  apiVersion: 'test.example.org/v1',
  kind: 'Widget',
  metadata: { name, namespace },
  spec: { size: value },
});
const file = (...args: Parameters<typeof widget>) => stringify(widget(...args));

const BEFORE = {
  'prod/a/db.yaml': file('db', 2),
  'prod/b/db.yaml': file('db', 8),
  'prod/wrong.yaml': file('wrong', 'large'),
  'prod/broken.yaml': 'a: [',
  'staging/cache.yaml': file('cache', 1),
};

async function judge(
  after,
  removed: string[] = [],
  { location = 'prod', base = 'HEAD~1' } = {},
) {
  const repository = new GitRepository(scratch.folder({}));
  repository.commit('Before', BEFORE);
  repository.commit('After', after, removed);
  if (removed.includes('staging/cache.yaml'))
    fs.rmdirSync(path.join(repository.root, 'staging'));
  const estate = scratch.file(
    'lab.json',
    listOf([installed(definition), widget('taken', 1, 'team')]),
  );
  const { status, stdout, stderr } = await cli(
    'preflight',
    path.join(repository.root, location),
    '--base',
    base,
    '--json',
    '--repo',
    scratch.folder({ 'widget.json': JSON.stringify(definition) }),
    '--estate',
    `lab=${estate}`,
  );
  if (!stdout) return [status, stderr];
  return [
    status,
    ...JSON.parse(stdout).map(({ operation, name, reasons }) =>
      [
        operation,
        name,
        ...reasons
          .map(({ code }) => code)
          .filter(code => !code.startsWith('api-')),
      ].join(' '),
    ),
  ];
}

describe('preflight --base', () => {
  it.each([
    [
      'an edit by its own past, not a namesake',
      { 'prod/b/db.yaml': file('db', 5) },
      [],
      [1, 'edit db rule'],
    ],
    [
      'an edit that also moves',
      { 'prod/c/db.yaml': file('db', 5) },
      ['prod/a/db.yaml'],
      [0, 'edit db'],
    ],
    [
      'a moved and reformatted file as no change',
      { 'prod/x.json': JSON.stringify(widget('wrong', 'large')) },
      ['prod/wrong.yaml'],
      [0],
    ],
    [
      'a copy as a create',
      { 'prod/c/db.yaml': file('db', 2) },
      [],
      [0, 'create db'],
    ],
    [
      "a move from another estate's folder as a create",
      { 'prod/cache.yaml': file('cache', 1) },
      ['staging/cache.yaml'],
      [0, 'create cache'],
    ],
    [
      'a mended file as a create',
      { 'prod/broken.yaml': file('new', 1) },
      [],
      [0, 'create new'],
    ],
    [
      'a name in use',
      { 'prod/new.yaml': file('taken', 1, 'team') },
      [],
      [0, 'create taken exists'],
    ],
    [
      'that name in another namespace',
      { 'prod/new.yaml': file('taken', 1, 'other') },
      [],
      [0, 'create taken'],
    ],
    ['no removal', {}, ['prod/wrong.yaml'], [0]],
  ])('judges %s', async (_, after, removed, expected) => {
    expect(await judge(after, removed)).toEqual(expected);
  });

  it('takes one file, and a folder that is gone', async () => {
    const after = { 'prod/a/db.yaml': file('db', 1) };
    expect(await judge(after, [], { location: 'prod/a/db.yaml' })).toEqual([
      1,
      'edit db rule',
    ]);
    expect(
      await judge({}, ['staging/cache.yaml'], { location: 'staging' }),
    ).toEqual([0]);
  });

  it('exits 2 for a ref or a folder that never was', async () => {
    expect(await judge({}, [], { base: 'nope' })).toEqual([
      2,
      expect.stringContaining('--base nope: there is no such commit'),
    ]);
    expect(await judge({}, [], { location: 'nope' })).toEqual([
      2,
      expect.stringContaining('nope: '),
    ]);
  });
});

it('judges the other requests when a file cannot be read, and then fails', async () => {
  expect(
    await judge({
      'prod/bad.yaml': `a: [\n---\n${file('beside', 1, 'team')}`,
      'prod/new.yaml': file('new', 1, 'team'),
    }),
  ).toEqual([2, 'create beside', 'create new']);
});
