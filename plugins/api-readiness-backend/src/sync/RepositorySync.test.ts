import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { mockServices } from '@backstage/backend-test-utils';
import { ScmIntegrations } from '@backstage/integration';
import {
  loadDirectory,
  openCheckoutHistory,
  readPinHistories,
  readRepository,
  renderRepository,
} from 'api-readiness-engine';
import {
  functionPin,
  GitRepository,
  suiteScratch,
} from 'api-readiness-test-support';
import fc from 'fast-check';
import { describeOnEachDatabase } from '../__testUtils__/databases';
import { readSettings } from '../config/settings';
import { openStores, type Stores } from '../state/openStores';
import { HostClient } from '../hosts/HostClient';
import { createRepositoryLoader } from '../hosts/loadRepository';
import { ReadinessReader } from '../state/ReadinessReader';
import { PinHistoryReader } from './PinHistoryReader';
import { RepositorySync } from './RepositorySync';

jest.setTimeout(180_000);

const scratch = suiteScratch();
const pin = (version: number) =>
  functionPin('fn', `registry.example.org/fn:v${version}.0.0`);
const crd = (kind: string) =>
  JSON.stringify({
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${kind.toLowerCase()}s.example.org` },
    spec: {
      group: 'example.org',
      scope: 'Namespaced',
      names: { kind, plural: `${kind.toLowerCase()}s` },
      versions: [{ name: 'v1', served: true, storage: true }],
    },
  });

const MANIFESTS = ['a.yaml', 'apis/b.yaml', 'tests/c.yaml', 'envs/lab/d.yaml'];
/** Texts of one sort have one size. */
const TEXTS: Record<string, string[]> = {
  ...Object.fromEntries(
    MANIFESTS.map(file => [file, [crd('Cat'), crd('Dog'), pin(1), pin(2)]]),
  ),
  '.gitignore': ['apis/*', 'a.yaml'],
  CODEOWNERS: ['* @acme/one', '* @acme/two'],
  'api-readiness.yaml': [
    'setAside: [Cat]',
    'setAside: [Dog]',
    'setAsibe: [Dog]',
  ],
  'envs/lab/kustomization.yaml': [
    'resources: [../../a.yaml]',
    'resources: [./././d.yaml]',
  ],
};
const steps = fc.array(
  fc.record({
    action: fc.constantFrom(
      ...(['edit', 'edit', 'edit', 'rename', 'delete', 'link'] as const),
    ),
    file: fc.constantFrom(...Object.keys(TEXTS)),
    other: fc.constantFrom(...MANIFESTS),
    text: fc.nat(3),
    isBackdated: fc.boolean(),
  }),
  { minLength: 12, maxLength: 20 },
);

/** What the command does with `--repo`. */
async function readAfresh(folder: string, redact: (text: string) => string) {
  const files = await renderRepository(await loadDirectory(folder), ['lab']);
  const content = await readRepository('r', files, redact);
  const { histories } = await readPinHistories({
    pins: content.pins,
    files,
    redact,
    open: signal => openCheckoutHistory(folder, { signal }),
  });
  return JSON.parse(JSON.stringify({ ...content, pinHistories: histories }));
}

/** Makes every file look settled, so that its stamp is trusted. */
function skipAhead(): void {
  const { now } = Date;
  jest.spyOn(Date, 'now').mockImplementation(() => now() + 5000);
}

afterEach(() => jest.restoreAllMocks());

describeOnEachDatabase('reading a folder again', open => {
  let stores: Stores;
  beforeEach(async () => {
    const knex = await open();
    stores = await openStores({ getClient: async () => knex });
  });

  function portalOn(folder: string, redact: string[] = []) {
    const config = mockServices.rootConfig({
      data: {
        apiReadiness: {
          repositories: [{ name: 'r', path: folder }],
          estates: [{ name: 'lab', snapshot: 'lab.json' }],
          redact,
        },
      },
    });
    const settings = readSettings(config);
    const sync = new RepositorySync(
      {
        settings,
        stores,
        reader: new ReadinessReader(settings, stores),
        loadRepository: createRepositoryLoader(
          mockServices.urlReader.mock(),
          new HostClient(ScmIntegrations.fromConfig(config)),
        ),
        pinHistories: new PinHistoryReader(
          {} as HostClient,
          stores.repositories,
          settings.redact,
        ),
        countError() {},
        logger: mockServices.logger.mock(),
      },
      () => {},
    );
    async function read() {
      await sync.run(new AbortController().signal);
      const { content, error } = await stores.repositories.load('r');
      expect(error).toBeUndefined();
      return content;
    }
    return { read, redact: settings.redact };
  }

  it.each(['fresh', 'settled'])(
    'agrees with the command after any changes to %s files',
    async age => {
      if (age === 'settled') skipAhead();
      await fc.assert(
        fc.asyncProperty(steps, async changes => {
          const folder = scratch.folder({ 'README.md': '' });
          const { read, redact } = portalOn(folder);
          const place = (file: string) => {
            const whole = path.join(folder, file);
            fs.mkdirSync(path.dirname(whole), { recursive: true });
            return whole;
          };
          for (const [index, file] of MANIFESTS.entries())
            fs.writeFileSync(place(file), TEXTS[file][index]);
          for (const { action, file, other, text, isBackdated } of changes) {
            // The kernel's clock must move on too, not only the one that was set ahead.
            if (age === 'settled') await sleep(12);
            const whole = place(file);
            const found = fs.lstatSync(whole, { throwIfNoEntry: false });
            if (action === 'rename') {
              if (found) fs.renameSync(whole, place(other));
            } else if (action !== 'edit' || found?.isSymbolicLink())
              fs.rmSync(whole, { force: true });
            if (action === 'link') fs.symlinkSync(place(other), whole);
            if (action === 'edit') {
              fs.writeFileSync(whole, TEXTS[file][text % TEXTS[file].length]);
              if (isBackdated) fs.utimesSync(whole, 1000, 1000);
            }
            expect(await read()).toEqual(await readAfresh(folder, redact));
          }
        }),
        { seed: 15, numRuns: 4, endOnFailure: true },
      );
    },
  );

  it('stores nothing for an unchanged folder, but a new commit or after another replica', async () => {
    skipAhead();
    const git = new GitRepository(scratch.folder());
    git.commit('Pin it', { 'pin.yaml': pin(1) });
    fs.writeFileSync(path.join(git.root, 'pin.yaml'), pin(2));
    const { read, redact } = portalOn(git.root);
    const subject = async () =>
      (await read())?.pinHistories?.[0].changes[0].subject;
    expect(await subject()).toBe('Not committed yet');

    const saveRead = jest.spyOn(stores.repositories, 'saveRead');
    await read();
    expect(saveRead.mock.calls).toEqual([['r', expect.any(Number), undefined]]);

    git.commit('Raise it', {});
    expect(await subject()).toBe('Raise it');

    await portalOn(scratch.folder({ 'README.md': '' })).read();
    expect(await read()).toEqual(await readAfresh(git.root, redact));
  });

  it('parses everything again after a restart with new redaction rules', async () => {
    skipAhead();
    const folder = scratch.folder({
      'tasks/one.md': '---\nid: task-1\ntitle: Rotate acme_1\n---\n',
    });
    const title = async (redact: string[]) =>
      (await portalOn(folder, redact).read())?.records[0].title;
    expect(await title([])).toBe('Rotate acme_1');
    expect(await title(['acme_\\d'])).toBe('Rotate [redacted]');
  });
});
