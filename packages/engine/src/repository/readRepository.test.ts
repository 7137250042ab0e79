import fs from 'node:fs';
import path from 'node:path';
import {
  demoFiles,
  plantedKey,
  suiteScratch,
} from 'api-readiness-test-support';
import fc from 'fast-check';
import { demoWith, platformOf, readingOf } from '../__testUtils__/judge';
import { loadDirectory } from './directory';
import { REPOSITORY_LIMITS } from './files';
import { readRepository } from './readRepository';

const STACK = 'apis/grafana-stack.yaml';
const stack = demoFiles()[STACK];

describe('reading a repository', () => {
  const windows = text => `\ufeff${text.replaceAll('\n', '\r\n')}`;

  it.each([
    ['a BOM and CRLF', text => Buffer.from(windows(text))],
    ['UTF-16LE', text => Buffer.from(windows(text), 'utf16le')],
    ['UTF-16BE', text => Buffer.from(windows(text), 'utf16le').swap16()],
    ['CR alone', text => Buffer.from(text.replaceAll('\n', '\r'))],
  ])('reads files with %s as it does clean ones', async (_, save) => {
    const saved = Object.fromEntries(
      Object.entries(demoFiles()).map(([name, text]) => [name, save(text)]),
    );
    expect(await readingOf(saved)).toEqual(await readingOf(demoFiles()));
  });

  it('reads a file with a stray byte, and names its line', async () => {
    const { apis, problems } = await platformOf({
      'x.yaml': Buffer.concat([
        Buffer.from('# one\n# \xfc\n', 'latin1'),
        Buffer.from(stack),
      ]),
    });
    expect([apis.length, problems]).toMatchObject([
      1,
      [
        {
          path: 'x.yaml',
          line: 2,
          message: expect.stringContaining('not valid UTF-8'),
        },
      ],
    ]);
  });

  it('names UTF-16 without a byte order mark, which in the register is a mistake', async () => {
    const { problems, registerMistakes } = await platformOf({
      'x.yaml': Buffer.from(stack, 'utf16le'),
      'api-readiness.yaml': Buffer.from('version: 1\n', 'utf16le'),
    });
    const message = expect.stringContaining('without a byte order mark');
    expect([problems, registerMistakes]).toMatchObject([
      [{ path: 'api-readiness.yaml' }, { path: 'x.yaml', message }],
      [{ path: 'api-readiness.yaml', message }],
    ]);
  });

  it('names an API after its claim, unless its XRD cannot offer one', async () => {
    const { 'apis/postgres-database.yaml': legacy } = demoFiles();
    const ids = async text =>
      (await platformOf({ 'x.yml': text })).apis.map(api => api.id);
    expect(await ids(legacy)).toEqual([
      'postgresdatabases.platform.example.org',
    ]);
    expect(
      await ids(legacy.replace('crossplane.io/v1', 'crossplane.io/v2')),
    ).toEqual(['xpostgresdatabases.platform.example.org']);
  });

  it('reads the CRDs of a typed list, unless it was saved from a cluster', async () => {
    const crd = (kind, uid?) => ({
      metadata: { name: `${kind.toLowerCase()}s.example.org`, uid },
      spec: {
        group: 'example.org',
        scope: 'Namespaced',
        names: { kind, plural: `${kind.toLowerCase()}s` },
        versions: [{ name: 'v1', served: true, storage: true }],
      },
    });
    const { apis, problems } = await platformOf({
      'crds.json': JSON.stringify({
        apiVersion: 'apiextensions.k8s.io/v1',
        kind: 'CustomResourceDefinitionList',
        items: [crd('Bucket'), crd('Queue', 'a-uid')],
      }),
    });
    expect([apis.map(api => api.id), problems]).toEqual([
      ['buckets.example.org'],
      [],
    ]);
  });

  it('keeps Helm expressions in values as text', async () => {
    const { apis, pins, problems } = await platformOf({
      'x.yaml': stack.replace(
        'metadata:',
        'metadata:\n  labels:\n    {{- include "labels" . | nindent 4 }}',
      ),
      'pin.yaml':
        'apiVersion: pkg.crossplane.io/v1\nkind: Function\nmetadata: { name: fn }\nspec:\n  package: {{ .Values.repo }}:{{ .Values.tag }}',
    });
    expect([apis.length, pins[0].image, problems]).toEqual([
      1,
      '{{ .Values.repo }}:{{ .Values.tag }}',
      [],
    ]);
  });

  it.each([
    [
      'a Helm template',
      `{{- if .Values.on }}\n${stack}{{- end }}`,
      1,
      /Helm template/,
    ],
    [
      'broken YAML',
      'apiVersion: apiextensions.crossplane.io/v2\nkind: CompositeResourceDefinition\nspec: [a,\n',
      4,
      /Not valid YAML/,
    ],
    [
      'an XRD without a group',
      stack.split('---')[0].replace(/ {2}group: .*\n/, ''),
      1,
      /has no valid spec.group/,
    ],
    [
      'an alias inside itself',
      'kind: Composition\na: &a [*a]',
      2,
      /Not valid YAML/,
    ],
  ])('reports %s with its line', async (_, text, line, message) => {
    const { apis, problems } = await platformOf({ 'x.yaml': text });
    expect(apis).toEqual([]);
    expect(problems).toEqual([
      expect.objectContaining({
        path: 'x.yaml',
        line,
        message: expect.stringMatching(message),
      }),
    ]);
  });

  it('says nothing of a patch, a workflow, or YAML that is not ours', async () => {
    const { problems } = await platformOf({
      [STACK]: stack,
      'overlay/patch.yaml': stack.split('spec:')[0],
      '.github/workflows/api-readiness.yaml': 'on: push',
      'chart/templates/deployment.yaml': '{{ if x }}\nkind: Deployment: [',
    });
    expect(problems).toEqual([]);
  });

  it('still takes the register when a file that defines one of its kinds is broken', async () => {
    const { registerMistakes, problems } = await platformOf(
      demoWith(STACK, 'scope: Namespaced', 'scope: ['),
    );
    expect([registerMistakes, problems.map(problem => problem.path)]).toEqual([
      [],
      [STACK],
    ]);
  });

  it('redacts records, schemas and the register', async () => {
    const key = plantedKey();
    const files = Object.entries(demoFiles()).map(([name, text]) => [
      name,
      text.replace(
        /(description:|title:|## Description\n)/g,
        `$1 ${key.base64} `,
      ),
    ]);
    const reading = JSON.stringify(await readingOf(Object.fromEntries(files)));
    expect([key.isIn(reading), reading.includes('[redacted]')]).toEqual([
      false,
      true,
    ]);
  });

  it('never throws on a file that is cut or has noise in it', async () => {
    const edit = fc.record({
      file: fc.constantFrom(...Object.entries(demoFiles())),
      at: fc.nat(3000),
      cut: fc.nat(200),
      noise: fc.string({ unit: fc.constantFrom(...'-:#[]{}*&|>`"\n \t') }),
    });
    await fc.assert(
      fc.asyncProperty(edit, async ({ file: [name, text], at, cut, noise }) => {
        const start = at % text.length;
        const { problems } = await platformOf({
          [name]: text.slice(0, start) + noise + text.slice(start + cut),
        });
        expect(
          problems.filter(problem =>
            problem.message.startsWith('The file could not be read'),
          ),
        ).toEqual([]);
      }),
      { seed: 3, numRuns: 300 },
    );
  });
});

describe('loadDirectory', () => {
  const scratch = suiteScratch();

  it('leaves out what is excluded or ignored, and refuses what is too large or outside', async () => {
    const root = scratch.folder({
      'a.yaml': 'a',
      'big.md': Buffer.alloc(REPOSITORY_LIMITS.recordBytes + 1),
      'main.go': '',
      'vendor/b.yaml': '',
      'node_modules/x/c.json': '',
      'sub/.gitignore': 'out/\n',
      'sub/out/d.yaml': '',
    });
    fs.symlinkSync(
      scratch.file('secret.yaml', 'x'),
      path.join(root, 'link.yaml'),
    );
    fs.symlinkSync(root, path.join(root, 'loop'));
    expect(await loadDirectory(root, ['./vendor/'])).toEqual([
      { path: 'a.yaml', bytes: Buffer.from('a') },
      { path: 'big.md', refusal: expect.stringContaining('limit of 2 MB') },
      {
        path: 'link.yaml',
        refusal: expect.stringContaining('outside the repository'),
      },
    ]);
  });
});

it('takes a register that cannot be decoded for a mistake, in any folder', async () => {
  const bytes = Buffer.from('version: 1\n', 'utf16le');
  const { registerMistakes } = await readRepository(
    'platform',
    [{ path: 'teams/data/api-readiness.yaml', bytes }],
    text => text,
  );
  expect(registerMistakes).toMatchObject([
    { path: 'teams/data/api-readiness.yaml' },
  ]);
});
