import {
  erroring,
  GitRepository,
  installed,
  listOf,
  object,
  runningPackage,
  suiteScratch,
} from 'api-readiness-test-support';
import { readFileSync, writeFileSync } from 'node:fs';
import { startAsOwner } from '../../__testUtils__/owners';

jest.setTimeout(60_000);

const VERSION = 'fair.example.org/v1';
const KINDS = ['Booth', 'Kiosk'];
const idOf = (kind: string) => `${kind.toLowerCase()}s.fair.example.org`;
const errorOf = (request: number) =>
  `the gate refused the call, request id: ab${request}f, ProviderConfig.fair.example.org "default" not found`;

const estateAt = (attempt: number, names = ['one', 'two']) =>
  listOf([
    ...runningPackage('Function', 'render', 'example.org/fair/render:v1'),
    ...KINDS.flatMap(kind => [
      installed(
        object(
          'apiextensions.crossplane.io/v2',
          'CompositeResourceDefinition',
          idOf(kind),
          {
            spec: {
              scope: 'Namespaced',
              group: 'fair.example.org',
              names: { kind, plural: `${kind.toLowerCase()}s` },
              versions: [{ name: 'v1', served: true, referenceable: true }],
            },
          },
        ),
      ),
      ...names.map((name, index) =>
        object(VERSION, kind, `team/${name}`, {
          conditions: erroring(errorOf(attempt + index)),
        }),
      ),
    ]),
  ]);

describe("one cause that fails two owners' APIs", () => {
  const scratch = suiteScratch();
  let checkout: GitRepository;
  let snapshot: string;
  let plugin;
  beforeEach(async () => {
    checkout = new GitRepository(scratch.folder());
    checkout.commit('Add', {
      'api-readiness.yaml': `apis:\n${KINDS.map(kind => `  - { kind: ${kind}, group: fair.example.org, owner: ${kind.toLowerCase()} }\n`).join('')}`,
    });
    snapshot = scratch.file('prod.json', estateAt(10));
    plugin = await startAsOwner({
      repositories: [{ path: checkout.root }],
      estates: ['prod', 'dev'].map(name => ({ name, snapshot })),
    });
  });
  afterEach(() => plugin.backend.stop());

  const become = (kind: string) =>
    plugin.groups.splice(0, 1, `group:default/${kind.toLowerCase()}`);
  const draft = from =>
    plugin.get(`/owner-actions/draft?${new URLSearchParams(from)}`);
  async function observe(estate: string) {
    writeFileSync(snapshot, estate);
    await plugin.sync();
  }
  async function merge(action) {
    const { failure, manual } = await plugin.preview(action);
    expect(failure).toBeUndefined();
    checkout.git('apply', scratch.file('a.patch', manual.patch));
    await plugin.sync();
  }

  it('gives each a defect, with a signature that outlasts request ids', async () => {
    await observe(estateAt(20));
    const incidents = async () =>
      (await plugin.get('/incidents')).items.filter(
        ({ estate }) => estate === 'prod',
      );
    const from = { incident: (await incidents())[0].id };
    const drafts = [];
    for (const kind of KINDS) {
      become(kind);
      drafts.push(await draft(from));
    }
    for (const [index, defect] of drafts.entries()) {
      expect(defect).toMatchObject({
        apis: [idOf(KINDS[index])],
        signature:
          'the gate refused the call … ProviderConfig.fair.example.org "default" not found',
      });
      become(KINDS[index]);
      await merge({ type: 'record-defect', from, defect });
    }
    expect(await incidents()).toEqual([]);
  });

  it('is known for an ended failure, and is explained only where and while it holds', async () => {
    await observe(estateAt(10, []));
    become('Kiosk');
    const api = idOf('Kiosk');
    const ended = async (estate: string) =>
      (await plugin.get(`/evidence?api=${api}&estate=${estate}&state=ended`))
        .items[0];
    const from = { failure: (await ended('prod')).id };
    const defect = { ...(await draft(from)), estates: ['prod'] };
    await merge({ type: 'record-defect', from, defect });
    expect([
      (await ended('prod')).defects,
      (await ended('dev')).defects,
    ]).toEqual([[defect.id], []]);
    expect((await draft(from)).id).toBe(`${defect.id}-2`);

    const explained = () =>
      Promise.all(
        ['prod', 'dev', undefined].map(
          async estate =>
            (
              await plugin
                .call('post', '/explain')
                .send({ message: errorOf(99), estate })
            ).body.defect,
        ),
      );
    expect(await explained()).toEqual([defect.id, undefined, defect.id]);

    await merge({
      type: 'change-defect',
      api,
      defect: defect.id,
      effect: 'blocks',
      until: '2999-01-01',
    });
    expect((await plugin.get(`/apis/${api}`)).defects).toMatchObject([
      { effect: 'blocks', until: '2999-01-01' },
    ]);
    const path = `${checkout.root}/api-readiness.yaml`;
    writeFileSync(path, readFileSync(path, 'utf8').replace('2999', '2020'));
    await plugin.sync();
    expect(await explained()).toEqual([undefined, undefined, undefined]);
  });
});
