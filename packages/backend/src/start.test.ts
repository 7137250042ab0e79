// Runs the program behind scripts/start in a scratch project, whose backend exits at once.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import {
  freePort,
  PROJECT_ROOT,
  suiteScratch,
} from 'api-readiness-test-support';

jest.setTimeout(90_000);

const scratch = suiteScratch();
let root;
let port;

const snapshotOf = name => path.join(root, `${name}.yaml`);

function run(estates: string[], repo = 'repo') {
  const { status, stderr } = spawnSync(
    process.execPath,
    [
      'scripts/lib/portal.js',
      ...['--port', `${port}`, '--repo', repo],
      ...estates.flatMap(name => ['--estate', `${name}=${name}.yaml`]),
    ],
    { cwd: root, encoding: 'utf8', env: {} },
  );
  return { status, stderr };
}

function databaseOf(estates: string, repo?: string) {
  expect(run([...estates], repo).status).toBe(0);
  const file = path.join(root, `.data/app-config.${port}.yaml`);
  return JSON.parse(fs.readFileSync(file, 'utf8')).backend.database.connection
    .directory;
}

/** Makes a folder as 0.1.0 did, with no record of its options. */
function released(estates: string) {
  const platform = {
    repositories: [{ path: path.join(root, 'repo') }],
    estates: [...estates].map(name => ({ name, snapshot: snapshotOf(name) })),
  };
  const hash = createHash('sha256').update(JSON.stringify(platform));
  const folder = path.join(root, '.data', hash.digest('hex').slice(0, 12));
  fs.mkdirSync(folder, { recursive: true });
  return folder;
}

beforeEach(async () => {
  port = await freePort();
  root = fs.realpathSync(
    scratch.folder({
      'repo/README.md': '',
      'other/README.md': '',
      'packages/backend/src/index.ts': '',
      'node_modules/@backstage/cli/config/nodeTransform.cjs': 'process.exit()',
      ...Object.fromEntries(
        [...'abcdefghijkl'].map(name => [`${name}.yaml`, '']),
      ),
    }),
  );
  fs.cpSync(
    path.join(PROJECT_ROOT, 'scripts/lib'),
    path.join(root, 'scripts/lib'),
    { recursive: true },
  );
});

describe('scripts/start', () => {
  it('keeps one database for a repository, whatever its estates', () => {
    const first = databaseOf('ab');
    expect(['ba', 'cab', 'd'].map(names => databaseOf(names))).toEqual(
      Array(3).fill(first),
    );
    expect(databaseOf('ab', 'other')).not.toBe(first);
  });

  it("opens 0.1.0's database with the options that made it, and then with any estates", () => {
    const folder = released('abc');
    expect([databaseOf('abc'), databaseOf('l')]).toEqual([folder, folder]);
  });

  it('opens the nearest of several databases', () => {
    const [one, two] = [released('a'), released('ab')];
    expect(['a', 'ab', 'ba', 'cba'].map(names => databaseOf(names))).toEqual([
      one,
      two,
      two,
      two,
    ]);
  });

  it('starts without a snapshot that it has had, and not without any other', () => {
    const folder = released('a');
    fs.rmSync(snapshotOf('a'));
    expect(databaseOf('a')).toBe(folder);
    expect(databaseOf('ba')).toBe(folder);
    fs.rmSync(snapshotOf('b'));
    expect(databaseOf('b')).toBe(folder);

    const refusal = {
      status: 2,
      stderr: `error: --estate ${snapshotOf('typo')}: there is no such file or folder.\n`,
    };
    expect([run(['a', 'typo']), run(['typo'], 'other')]).toEqual([
      refusal,
      refusal,
    ]);
  });
});
