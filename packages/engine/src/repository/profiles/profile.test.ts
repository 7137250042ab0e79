import fc from 'fast-check';
import { platformOf } from '../../__testUtils__/judge';
import { kindsMentionedIn } from './mentionedKinds';
import { profileOf } from './profile';
import { kindInWords, summaryIn } from './prose';
import { readReadme } from './readme';

interface Written {
  description?: string;
  annotations?: Record<string, string>;
}

const definition = (kind: string, { description, annotations }: Written = {}) =>
  JSON.stringify({
    apiVersion: 'apiextensions.crossplane.io/v2',
    kind: 'CompositeResourceDefinition',
    metadata: { name: `${kind.toLowerCase()}s.example.org`, annotations },
    spec: {
      group: 'example.org',
      names: { kind, plural: `${kind.toLowerCase()}s` },
      versions: [
        {
          name: 'v1',
          schema: {
            openAPIV3Schema: {
              description,
              properties: { spec: { properties: { size: {}, region: {} } } },
            },
          },
        },
      ],
    },
  });

const configuration = (description: string) => `
apiVersion: meta.pkg.crossplane.io/v1
kind: Configuration
metadata:
  name: caches
  annotations: { meta.crossplane.io/description: ${description} }`;

async function profileIn(files: Record<string, string>) {
  const { apis } = await platformOf({
    'cache/apis/xrd.yaml': definition('Cache'),
    'queue/xrd.yaml': definition('Queue'),
    ...files,
  });
  return profileOf(apis[0]);
}

describe('profileOf', () => {
  const annotations = { 'acme.io/description': 'From an annotation.' };
  const README = { 'cache/README.md': '# Cache\n\nFrom the README.' };
  const PACKAGE = { 'cache/crossplane.yaml': configuration('From a package.') };
  const xrdWith = (description: string) => ({
    'cache/apis/xrd.yaml': definition('Cache', { description, annotations }),
  });

  it.each<[string, Record<string, string>]>([
    [
      'From the register.',
      {
        ...xrdWith('From the schema.'),
        'api-readiness.yaml':
          'apis: [{ kind: Cache, summary: From the register. }]',
      },
    ],
    ['From the schema.', xrdWith('From the schema.')],
    [
      'From an annotation.',
      { ...PACKAGE, ...xrdWith('Cache is the Schema for the caches API') },
    ],
    ['From a package.', { ...PACKAGE, ...README }],
    [
      'From the README.',
      { ...README, 'cache/crossplane.yaml': configuration('Cache') },
    ],
    [
      'From the README.',
      { ...README, 'crossplane.yaml': configuration('For both.') },
    ],
    ['For both.', { 'crossplane.yaml': configuration('For both.') }],
    [
      'Keeps hot keys.',
      { 'README.md': '# Ours\n\nAll we have.\n\n## Caches\n\nKeeps hot keys.' },
    ],
    [
      'It makes: a primary; a replica.',
      {
        'cache/readme.MD':
          '\ufeff# Cache\r\n\r\n[![CI](a.svg)](b) [![Go](c.svg)](d)\r\n[Docs](docs.md)\r\n\r\nTBD\r\n\r\n## Overview\r\n\r\nIt makes:\r\n\r\n- a primary\r\n- a replica\r\n',
      },
    ],
    [
      'Creates CacheCluster (elasticache.aws.io), with Secret.',
      {
        'cache/README.md': '# Cache\n\n## Installing\n\nRun the script.',
        'cache/apis/main.k':
          'a = {\n apiVersion = "v1"\n kind = "Secret"\n}\nb = { apiVersion: "elasticache.aws.io/v1", kind: "CacheCluster" }',
      },
    ],
    [
      'Cache, with settings for size and region.',
      { 'README.md': '# Ours\n\nAll that the platform offers.' },
    ],
  ])('gives the summary "%s"', async (summary, files) => {
    expect((await profileIn(files)).description).toBe(summary);
  });

  it.each([
    ['# Redis Cache Composition', 'Redis Cache'],
    ['# How to run this', 'Cache'],
  ])('takes a title from "%s" only if it is a name', async (heading, title) => {
    expect((await profileIn({ 'cache/README.md': heading })).title).toBe(title);
  });

  it("has the register's settings", async () => {
    expect(
      await profileIn({
        'api-readiness.yaml': `apis:
  - { kind: Cache, title: Hot keys, tags: [Redis], system: data, lifecycle: deprecated, internal: true, links: [{ url: 'https://example.org' }] }`,
      }),
    ).toMatchObject({
      title: 'Hot keys',
      tags: ['redis'],
      system: 'data',
      lifecycle: 'deprecated',
      internal: true,
      links: [{ url: 'https://example.org' }],
    });
  });

  it.each([
    'tags: [two words]',
    "links: [{ url: 'javascript:x' }]",
    'system: a b',
  ])('refuses %s, which the catalog would', async setting => {
    const { registerMistakes } = await platformOf({
      'xrd.yaml': definition('Cache'),
      'api-readiness.yaml': `apis: [{ kind: Cache, ${setting} }]`,
    });
    expect(registerMistakes).toMatchObject([{ path: 'api-readiness.yaml' }]);
  });
});

it.each([
  ['CacheSpec defines the desired state of Cache.', undefined],
  ['A CacheSpec defines the desired state of a Cache', undefined],
  ['The XCache composite resource.', undefined],
  ['Cache is the Schema for the caches API\nKeeps keys.', 'Keeps keys.'],
  ['Cache is the Schema for the Caches API. Keeps keys.', 'Keeps keys.'],
  ['キーを保持します。', 'キーを保持します。'],
])('summarises %j as %j', (text, summary) => {
  expect(summaryIn(text, 'Cache')).toBe(summary);
});

it.each([
  ['PGCluster', 'PG Cluster'],
  ['PostgreSQLUser', 'PostgreSQL User'],
  ['S3Bucket', 'S3 Bucket'],
])('writes %s as "%s"', (kind, words) => {
  expect(kindInWords(kind)).toBe(words);
});

it('makes one short line of any README, and reads any code', () => {
  const piece = fc.oneof(
    fc.string(),
    fc.constantFrom(
      '\n',
      '\n\n',
      '# ',
      '- ',
      ':',
      '[![',
      'apiVersion: ',
      ' kind: A',
    ),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 80, size: 'max' }), pieces => {
      const text = pieces.join('');
      for (const paragraph of readReadme(text).introduction)
        expect(summaryIn(paragraph, 'Cache') ?? '').toMatch(/^.{0,240}$/);
      for (const { kind } of kindsMentionedIn(text))
        expect(text).toContain(kind);
    }),
    { seed: 1, numRuns: 200 },
  );
});
