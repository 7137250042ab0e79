import fs from 'node:fs';
import path from 'node:path';
import {
  digestOf,
  functionPin,
  GitRepository,
  suiteScratch,
  writeFiles,
} from 'api-readiness-test-support';
import { redact } from '../../__testUtils__/judge';
import {
  BASE,
  CHART,
  overlay,
  patchTo,
  searchPath,
} from '../../__testUtils__/rendering';
import { commitPageOf, openCheckoutHistory } from '../git/checkoutHistory';
import { GitCheckout } from '../git/GitCheckout';
import { hasFix } from '../../model/images';
import { loadDirectory } from '../directory';
import { readRepository } from '../readRepository';
import { renderRepository } from '../rendering/renderRepository';
import { orderAround, PinHistoryIndex } from '../../model/pinHistory';
import { readPinHistories } from './readPinHistories';

const scratch = suiteScratch();
const FN = 'registry.example.org/acme/fn';
const image = (name: string) =>
  /^v\d/.test(name) ? `${FN}:${name}` : `${FN}@${digestOf(name)}`;
const pin = (name: string, file = 'fn.yaml') => ({
  [file]: functionPin('fn', image(name)),
});

/** Each version is pinned by a commit that has its name as the subject. */
function pinning(...names: string[]) {
  const repository = new GitRepository(scratch.folder());
  for (const name of names) repository.commit(name, pin(name));
  return repository;
}

async function read(folder: string, estates: string[] = []) {
  const files = await renderRepository(await loadDirectory(folder), estates, {
    searchPath,
  });
  const { pins } = await readRepository('r', files, redact);
  const { histories } = await readPinHistories({
    pins,
    files,
    redact,
    open: signal => openCheckoutHistory(folder, { signal }),
  });
  // Many pins are read from an index of the whole history, which must give the same.
  const indexed = await readPinHistories({
    pins,
    files,
    redact,
    async open(signal) {
      const source = await openCheckoutHistory(folder, { signal });
      return { ...source, prepareFor: () => source.prepareFor!(Infinity) };
    },
  });
  expect(indexed.histories).toEqual(histories);
  return {
    histories,
    ...histories[0],
    subjects: histories[0].changes.map(change => change.subject),
    behind: (name: string) =>
      new PinHistoryIndex(histories).changesSince(image(name), pins[0]),
    fixedOf(fix: string, ...names: string[]) {
      const since = /^v\d/.test(fix) ? fix : digestOf(fix);
      const order = orderAround('fn', since, histories);
      return names.filter(name => hasFix(image(name), { since, order }));
    },
  };
}

describe('the order of versions', () => {
  it('counts the fix and what was first pinned after it, and no rollback', async () => {
    const { fixedOf, behind } = await read(
      pinning('old', 'fix', 'old', 'new').root,
    );
    expect(fixedOf('fix', 'old', 'fix', 'new', 'other')).toEqual([
      'fix',
      'new',
    ]);
    expect(fixedOf('other', 'old', 'new', 'other')).toEqual(['other']);
    expect(behind('fix').behind?.map(c => c.subject)).toEqual(['new', 'old']);
    expect(behind('old').behind?.map(c => c.subject)).toEqual(['new']);
    expect(behind('other')).toEqual({
      behindUnknown: "The running version is not in this pin's history.",
    });
  });

  it('takes a lower release for a rollback, though it was not pinned before', async () => {
    const { fixedOf } = await read(pinning('v2.0.0', 'v1.9.0', 'v2.1.0').root);
    expect(fixedOf('v2.0.0', 'v1.9.0', 'v2.1.0')).toEqual(['v2.1.0']);
  });

  it('goes by the first file that pinned a version', async () => {
    const repository = pinning('old', 'middle', 'fix');
    repository.commit('Promote', pin('middle', 'prod/fn.yaml'));
    repository.commit('Go ahead', pin('new', 'prod/fn.yaml'));
    const { fixedOf } = await read(repository.root);
    expect(fixedOf('fix', 'middle', 'new')).toEqual(['new']);
  });

  it('has a new overlay take over from its base', async () => {
    const repository = pinning('old');
    repository.commit('Try it', pin('new', 'clusters/lab.yaml'));
    const { behind } = await read(repository.root);
    expect(behind('old').behind?.map(c => c.subject)).toEqual(['Try it']);
  });

  it('follows a pin that is renamed, split off, or copied and then deleted', async () => {
    const repository = pinning('a');
    const other = functionPin('other', 'acme/other:v1');
    const both = `${other}---\n${pin('b')['fn.yaml']}`;
    repository.commit('b', { 'all.yaml': both }, ['fn.yaml']);
    repository.commit('Split', {
      'all.yaml': other,
      ...pin('b', 'c/[x].yaml'),
    });
    repository.commit('Copy', pin('b', 'a/é é.yaml'));
    repository.commit('Delete', {}, ['c/[x].yaml']);
    repository.commit('c', pin('c', 'a/é é.yaml'));
    expect((await read(repository.root)).subjects).toEqual(['c', 'b', 'a']);
  });

  it('reads a subfolder, and puts what is not committed first', async () => {
    const repository = pinning('old');
    repository.commit('fix', pin('fix', 'sub/fn.yaml'), ['fn.yaml']);
    const folder = path.join(repository.root, 'sub');
    fs.rmSync(path.join(folder, 'fn.yaml'));
    writeFiles(folder, pin('new', 'moved.yaml'));
    const { subjects, fixedOf } = await read(folder);
    expect(subjects).toEqual(['Not committed yet', 'fix', 'old']);
    expect(fixedOf('fix', 'old', 'new')).toEqual(['new']);
  });

  it('dates a change by its merge, and leaves out one that its merge dropped', async () => {
    const repository = pinning('old');
    for (const name of ['dropped', 'fix']) {
      repository.git('checkout', '-b', name, 'main');
      repository.commit(name, pin(name));
    }
    repository.git('checkout', 'main');
    repository.commit('Other work', { 'README.md': 'Text' });
    repository.merge('fix');
    repository.merge('dropped', '--strategy=ours');
    expect((await read(repository.root)).changes).toMatchObject([
      {
        subject: 'fix',
        date: '2026-09-03T00:00:00.000Z',
        mergedAt: '2026-09-05T00:00:00.000Z',
      },
      { subject: 'old' },
    ]);
  });

  it('keeps the versions of a branch that was merged in', async () => {
    const repository = pinning('old');
    repository.git('branch', 'work');
    for (const name of ['fix', 'new']) repository.commit(name, pin(name));
    repository.git('checkout', 'work');
    repository.commit('Other work', { 'README.md': 'Text' });
    repository.merge('main');
    expect((await read(repository.root)).subjects).toEqual([
      'new',
      'fix',
      'old',
    ]);
  });

  const withTag = (tag: string) => `tag: ${tag}\ngroup: example.org\n`;
  it.each([
    ['chart/values.yaml', CHART, withTag],
    ['chart/values-prod.yaml', CHART, withTag],
    [
      'overlays/prod/kustomization.yaml',
      BASE,
      (tag: string) => overlay({ patches: patchTo(tag) }),
    ],
  ])('orders a version that is set in %s', async (file, others, textOf) => {
    const repository = pinning();
    repository.commit('Start', { ...others, 'prod/values.yaml': 'tag: v5' });
    for (const tag of ['v3', 'v4', 'v5'])
      repository.commit(tag, { [file]: textOf(tag) });
    const { histories } = await read(repository.root, ['prod']);
    const { pin: last } = histories.filter(h => /v5$/.test(h.pin.image))[0];
    const { behind } = new PinHistoryIndex(histories).changesSince(
      'example.org/sql:v3',
      last,
    );
    expect(behind?.map(change => change.subject)).toEqual(['v5', 'v4']);
  });

  it('redacts subjects, and links to the remote without its credentials', async () => {
    const repository = pinning('old');
    const token = `ghp_${'a1B2'.repeat(9)}`;
    const id = repository.commit(`Use ${token}`, pin('new'));
    const remote = `https://x:${token}@github.com/acme/platform.git`;
    repository.git('remote', 'add', 'origin', remote);
    const { changes } = await read(repository.root);
    expect(changes[0].url).toBe(
      `https://github.com/acme/platform/commit/${id}`,
    );
    expect(JSON.stringify(changes)).not.toContain(token);
  });

  it.each([
    ['git@gitlab.com:a/b/c.git', 'https://gitlab.com/a/b/c/-/commit/'],
    ['ssh://git@github.com:22/a/b', 'https://github.com/a/b/commit/'],
    [
      'https://git.example.org/a/b/-/tree/main/x',
      'https://git.example.org/a/b/-/commit/',
    ],
    ['https://git.example.org/a/b.git', undefined],
    ['/srv/github/a/b', undefined],
  ])('finds the commits of %s', (address, page) => {
    expect(commitPageOf(address)).toBe(page);
  });
});

it('starts as many Git processes for 200 pins as for 40', async () => {
  const run = jest.spyOn(GitCheckout.prototype, 'run');
  const counts = [];
  for (const length of [40, 200]) {
    const pinsAt = (tag: string) =>
      Object.fromEntries(
        Array.from({ length }, (_, n) => [
          `${n}.yaml`,
          functionPin(`fn-${n}`, `${FN}-${n}:${tag}`),
        ]),
      );
    const repository = pinning('v0');
    for (const tag of ['v1', 'v2']) repository.commit(tag, pinsAt(tag));
    run.mockClear();
    expect((await read(repository.root)).subjects).toEqual(['v2', 'v1']);
    counts.push(run.mock.calls.length);
  }
  run.mockRestore();
  // How the reads fall into batches varies a little.
  expect(counts[1]).toBeLessThan(counts[0] + 20);
});

describe('a checkout that gives no order', () => {
  it.each([
    ['--depth=1', /shallow.*git fetch --unshallow/],
    ['--filter=blob:none', /partial.*without --filter/],
  ])('says so of a clone with %s', async (option, message) => {
    const repository = pinning('fix', 'new');
    repository.git('config', 'uploadpack.allowFilter', 'true');
    const clone = scratch.folder();
    repository.git('clone', option, `file://${repository.root}`, clone);
    const { behind, fixedOf } = await read(clone);
    expect(behind('fix').behindUnknown).toMatch(message);
    expect(fixedOf('fix', 'fix', 'new')).toEqual(['fix']);
  });

  it('says so without a checkout, a commit or the program', async () => {
    const reasonOf = async (folder: string) =>
      (await read(folder)).unknown?.reason;
    expect(await reasonOf(scratch.folder(pin('a')))).toMatch(/not a Git/);
    const empty = writeFiles(pinning().root, pin('a'));
    expect(await reasonOf(empty)).toMatch(/no commit/);
    const env = jest.replaceProperty(process, 'env', {
      ...process.env,
      PATH: scratch.folder(),
    });
    expect(await reasonOf(empty).finally(env.restore)).toMatch(/not installed/);
  });
});

it("runs no program that the checkout's config names, and writes nothing", async () => {
  const repository = pinning('old');
  repository.commit('new', pin('new', 'moved.yaml'), ['fn.yaml']);
  writeFiles(repository.root, { '.gitattributes': '* diff=x filter=x' });
  const marker = path.join(scratch.folder(), 'ran');
  for (const key of [
    'core.fsmonitor',
    'core.pager',
    'diff.external',
    'diff.x.textconv',
    'filter.x.clean',
    'filter.x.smudge',
  ])
    repository.git('config', key, `touch ${marker}`);
  const stamps = () =>
    fs
      .readdirSync(repository.root, { recursive: true })
      .map(name => fs.statSync(`${repository.root}/${name}`).mtimeMs);
  const before = stamps();
  expect((await read(repository.root)).subjects).toEqual(['new', 'old']);
  expect([fs.existsSync(marker), stamps()]).toEqual([false, before]);
});
