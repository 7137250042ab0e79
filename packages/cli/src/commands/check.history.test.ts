import {
  demoFiles,
  digestOf,
  functionPin,
  GitRepository,
  listOf,
  runningPackage,
  suiteScratch,
} from 'api-readiness-test-support';
import { cli } from '../__testUtils__/cli';

const scratch = suiteScratch();
const image = (name: string) => `acme/fn@${digestOf(name)}`;
const pin = (name: string) => ({ 'fn.yaml': functionPin('fn', image(name)) });
const KIND = 'GrafanaProvisioningConnection';
const platform = (fixedIn: object) => ({
  ...Object.fromEntries(
    Object.entries(demoFiles()).filter(([name]) => name.startsWith('apis/')),
  ),
  'api-readiness.yaml': JSON.stringify({
    defects: [
      {
        id: 'keys',
        title: 'Keys are refused',
        apis: [KIND],
        effect: 'blocks',
        fixedIn: { package: 'fn', ...fixedIn },
      },
    ],
  }),
});

function withHistory(fixedIn: object): string {
  const repository = new GitRepository(scratch.folder(platform(fixedIn)));
  for (const name of ['old', 'fix', 'new'])
    repository.commit(`Pin ${name}`, pin(name));
  return repository.root;
}

async function check(repo: string): Promise<string> {
  const objects = listOf(runningPackage('Function', 'fn', image('old')));
  const estate = `prod=${scratch.file('prod.json', objects)}`;
  const { stdout, stderr } = await cli(
    'check',
    '--repo',
    repo,
    '--estate',
    estate,
  );
  return `${stdout}${stderr}`.replace(/\s+/g, ' ');
}

it('prints the changes that an estate lacks', async () => {
  const text = await check(withHistory({ since: digestOf('fix') }));
  expect(text).toMatch(
    /fn on prod lacks 2 changes: 2026-09-03 \w{7} Pin new 2026-09-02 \w{7} Pin fix/,
  );
  expect(text).not.toContain('api-readiness.yaml');
});

it('reports a "since" that was never pinned', async () => {
  expect(await check(withHistory({ since: 'v7' }))).toContain(
    'api-readiness.yaml:1: Git never pinned fn at v7',
  );
});

it('reports a lack of history only where the pin depends on it', async () => {
  const pinning = (name: string) =>
    check(
      scratch.folder({ ...platform({ since: digestOf('fix') }), ...pin(name) }),
    );
  expect(await pinning('new')).toMatch(
    /api-readiness.yaml:1: .* unknown, since the folder is not a Git checkout/,
  );
  expect(await pinning('fix')).not.toContain('api-readiness.yaml');
});

it.each([
  [{ since: 'sha256:abc' }, 'must be a whole sha256 digest or a tag'],
  [{ since: 'v1', versions: ['1'] }, 'needs exactly one of'],
])('refuses %j', async (fixedIn, message) => {
  expect(await check(scratch.folder(platform(fixedIn)))).toContain(message);
});
