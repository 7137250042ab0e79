import fs from 'node:fs';
import { stopClock, suiteScratch } from 'api-readiness-test-support';
import { callTool, runStep } from './__testUtils__/actions';
import { startBackend } from './__testUtils__/backend';
import { restoreGitHost } from './__testUtils__/gitHost';
import { packageFile, RELEASES } from './__testUtils__/releases';
import { openApiBreaks, schemaBreaks } from './__testUtils__/schemaBreaks';
import { valueBreaks } from './__testUtils__/valueBreaks';

jest.setTimeout(90_000);

const PACKAGE = 'backstage-plugin-api-readiness-backend';
const scratch = suiteScratch();

const actionBreaks = (released, current) =>
  ['input', 'output'].flatMap(use =>
    schemaBreaks(released.schema[use], current?.schema[use], use, use),
  );

describe.each(RELEASES)('the backend of $version', release => {
  const released = release.read('programs/backend.json');
  const breaks = (was, is) => valueBreaks(was, is, release.inputText);
  let inputs;
  let host;
  let backend;

  beforeAll(async () => {
    stopClock(release.now);
    inputs = release.copyInputs(scratch.folder());
    host = await restoreGitHost(release);
    backend = await startBackend(release, { inputs, gitHost: host.host });
    await backend.sync();
  });
  afterAll(async () => {
    await backend?.stop();
    host?.stop();
  });

  it('starts on a config that uses every key', async () => {
    const config = 'programs/every-key.yaml';
    const other = await startBackend(release, { inputs, config });
    const { items } = await other.get('/estates').finally(other.stop);
    expect(items).toHaveLength(
      release.read(config).apiReadiness.estates.length,
    );
  });

  it('has only added to openapi.json, as it is served and as it is shipped', async () => {
    const was = release.read('programs/openapi.json');
    const shipped = fs.readFileSync(
      packageFile(PACKAGE, 'openapi.json'),
      'utf8',
    );
    expect(openApiBreaks(was, await backend.get('/openapi.json'))).toEqual([]);
    expect(openApiBreaks(was, JSON.parse(shipped))).toEqual([]);
  });

  it('keeps its permission rules', async () => {
    const { rules } = await backend.get(
      '/.well-known/backstage/permissions/metadata',
    );
    expect(
      released.rules.flatMap(({ name, resourceType, paramsSchema }) =>
        schemaBreaks(
          paramsSchema,
          rules.find(
            rule => rule.name === name && rule.resourceType === resourceType,
          )?.paramsSchema,
          'input',
          name,
        ),
      ),
    ).toEqual([]);
  });

  it('keeps the names and annotations of its catalog entities', async () => {
    expect(breaks(released.entities, await backend.entities())).toEqual([]);
  });

  it.each(released.scaffolderActions)(
    'keeps the scaffolder action $id',
    async was => {
      const action = backend.scaffolderActions.find(({ id }) => id === was.id);
      expect(actionBreaks(was, action)).toEqual([]);
      for (const { input, result } of was.runs)
        expect(
          breaks(result, await runStep(action, input, scratch.folder())),
        ).toEqual([]);
    },
  );

  it.each(released.mcpActions)('keeps the MCP action $name', async was => {
    const { actions } = await backend.mcpActions.list();
    const action = actions.find(({ name }) => name === was.name);
    expect(actionBreaks(was, action)).toEqual([]);
    const output = await callTool(backend.mcpActions, was.name, was.input);
    expect(breaks(was.output, output)).toEqual([]);
  });

  it.each(released.denials)('refuses $route without $without', async call => {
    expect((await backend.call(call)).status).toBe(403);
  });

  // Last, since some of them write.
  it.each(released.calls)('answers $route', async call => {
    expect(breaks(call.answer, await backend.call(call))).toEqual([]);
  });
});
