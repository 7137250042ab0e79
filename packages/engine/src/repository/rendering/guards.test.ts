import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { describeWith, findProgram } from 'api-readiness-test-support';
import {
  BASE,
  CHART,
  overlay,
  provider,
  rendered,
} from '../../__testUtils__/rendering';

describeWith('kustomize', 'helm')('an untrusted repository', () => {
  let connections = 0;
  let url: string;
  let outside: string;
  const server = http
    .createServer((_, response) => response.end(provider('v9')))
    .on('connection', () => connections++);

  beforeAll(async () => {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/a.yaml`;
    outside = fs.mkdtempSync(path.join(os.tmpdir(), 'outside-'));
    fs.writeFileSync(`${outside}/a.yaml`, provider('v9'));
  });
  afterEach(() => {
    if (connections > 0) throw new Error('The server was reached');
  });
  afterAll(() => {
    server.close();
    fs.rmSync(outside, { recursive: true });
  });

  const inline = (fields: object) =>
    `${JSON.stringify({ apiVersion: 'builtin', kind: 'PatchTransformer', metadata: { name: 't' }, ...fields })}\n`;

  async function expectRefusal(fields: object, cause: RegExp) {
    const { pins, problems } = await rendered(
      { ...BASE, 'overlays/prod/kustomization.yaml': overlay(fields) },
      ['prod'],
    );
    expect(problems).toEqual([expect.stringMatching(cause)]);
    expect(pins).toEqual(['* v2 base/provider.yaml']);
  }

  it.each<[string, (file: string) => object]>([
    ['a base', file => ({ resources: ['../../base', file] })],
    ['a component', file => ({ Components: [file] })],
    ['a patch', file => ({ patches: [{ path: file }] })],
    ['a patch, in capitals', file => ({ patches: [{ PATH: file }] })],
    ['a merge patch', file => ({ patchesStrategicMerge: [file] })],
    ['a replacement', file => ({ replacements: [{ path: file }] })],
    ['a schema', file => ({ openapi: { path: file } })],
    ['a configuration', file => ({ configurations: [file] })],
    ['data', file => ({ configMapGenerator: [{ files: [`a=${file}`] }] })],
    ['a transformer', file => ({ transformers: [inline({ path: file })] })],
  ])('cannot take %s from elsewhere', async (_, fieldsWith) => {
    await expectRefusal(fieldsWith(url), /is remote/);
    await expectRefusal(fieldsWith(`${outside}/a.yaml`), /is outside/);
    await expectRefusal(
      fieldsWith(`${'../'.repeat(20)}${outside}/a.yaml`),
      /is outside/,
    );
  });

  it('runs no plugin, and inflates no chart', async () => {
    await expectRefusal({ helmCharts: [{ repo: url }] }, /helmCharts/);
    await expectRefusal({ generators: ['a.yaml'] }, /generators/);
    await expectRefusal(
      { transformers: [inline({ apiVersion: 'example.org/v1' })] },
      /no plugin is run/,
    );
  });

  it("fetches no reference of a values schema, even in a dependency's archive", async () => {
    const schema = JSON.stringify({ $ref: url });
    fs.mkdirSync(`${outside}/dns/templates`, { recursive: true });
    fs.writeFileSync(
      `${outside}/dns/Chart.yaml`,
      'apiVersion: v2\nname: dns\nversion: 1.0.0',
    );
    fs.writeFileSync(`${outside}/dns/values.schema.json`, schema);
    fs.writeFileSync(`${outside}/dns/templates/a.yaml`, provider('v3', 'dns'));
    execFileSync(findProgram('helm')!, ['package', 'dns'], { cwd: outside });
    const files = { ...CHART, 'chart/values.schema.json': schema };
    expect((await rendered(files)).problems).toEqual([]);
    const { content, problems } = await rendered({
      ...files,
      'chart/charts/dns-1.0.0.tgz': fs.readFileSync(`${outside}/dns-1.0.0.tgz`),
    });
    expect(problems).toEqual([]);
    expect(content.pins).toContainEqual(
      expect.objectContaining({ path: 'chart/charts/dns-1.0.0.tgz' }),
    );
  });

  it('looks up no name', async () => {
    const { pins } = await rendered({
      ...CHART,
      'chart/templates/provider.yaml': provider(
        'v{{ getHostByName "localhost" }}',
      ),
    });
    expect(pins).toEqual(['* v chart/templates/provider.yaml']);
  });

  // Only Linux limits memory.
  it.each([
    ...(process.platform === 'linux'
      ? [
          [
            '{{ repeat 2147483648 "a" | len }}',
            { memoryBytes: 2 ** 31 },
            /2048 MB of memory/,
          ] as const,
        ]
      : []),
    [
      '{{ range until 99999 }}{{ range until 99999 }}{{ end }}{{ end }}',
      { seconds: 0.5 },
      /0.5 seconds/,
    ],
    ['# {{ repeat 2000000 "a" }}', { outputBytes: 2 ** 20 }, /1 MB/],
    ['', { totalSeconds: 0 }, /0 seconds of rendering/],
  ])('stops %s at a limit', async (template, limits, cause) => {
    const files = { ...CHART, 'chart/templates/big.yaml': template };
    expect((await rendered(files, [], { limits })).problems).toEqual([
      expect.stringMatching(cause),
    ]);
  });
});
