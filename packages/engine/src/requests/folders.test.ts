import { redact } from '../__testUtils__/judge';
import {
  application,
  documents,
  kustomization,
  OWN_URL,
} from '../__testUtils__/layouts';
import { provider } from '../__testUtils__/rendering';
import { buildPlatform } from '../repository/buildPlatform';
import { readRepository } from '../repository/readRepository';
import { renderRepository } from '../repository/rendering/renderRepository';
import { folderReasons, requestFolderOf } from './folders';

async function platformOf(files: Record<string, string>, root = 'main') {
  const sources = Object.entries(files).map(([path, text]) => ({
    path,
    url: `${OWN_URL}/tree/${root}/${path}`,
    bytes: Buffer.from(text),
  }));
  const rendered = await renderRepository(sources, ['prod', 'lab']);
  const content = await readRepository('platform', rendered, redact);
  return buildPlatform([{ name: 'platform', content }]);
}

const estate = (more: object = {}, name = 'prod') => ({
  name,
  requests: { url: OWN_URL, path: '.', ...more },
});
const applying = (...paths: string[]) =>
  documents(...paths.map(path => kustomization({ path }, path)));

const FLUX = {
  'clusters/prod/sync.yaml': applying('base', 'claims/prod'),
  'clusters/lab/sync.yaml': applying('base'),
  'base/kustomization.yaml': 'resources: [sql.yaml]',
  'base/sql.yaml': provider('v1'),
};

it("defaults to the estate's folder for requests, or to its only folder", async () => {
  const platform = await platformOf(FLUX);
  expect([
    requestFolderOf(estate(), platform),
    requestFolderOf(estate({}, 'lab'), platform),
    requestFolderOf(estate({ path: 'mine' }), platform),
  ]).toEqual(['claims/prod', 'clusters/lab', 'mine']);
});

it.each([
  ['the root is applied', applying('.', 'claims/prod')],
  ['two folders fit', applying('claims/prod', 'teams/prod')],
])('keeps the root if %s', async (_, sync) => {
  const platform = await platformOf({
    ...FLUX,
    'clusters/prod/sync.yaml': sync,
  });
  expect(requestFolderOf(estate(), platform)).toBe('.');
});

it.each([
  ['claims/prod/shop/a.yaml', false],
  ['clusters/prod/more/shop/a.yaml', false],
  ['base/shop/a.yaml', false],
  ['base/more/shop/a.yaml', true],
  ['clusters/lab/shop/a.yaml', true],
  ['shop/a.yaml', true],
])('warns of %s: %s', async (file, isWarned) => {
  const reasons = folderReasons(
    { file, namespace: 'shop' },
    estate(),
    await platformOf(FLUX),
  );
  expect(reasons.map(({ code }) => code)).toEqual(
    isWarned ? ['not-applied'] : [],
  );
});

it('knows that an Application reads no subfolder by default', async () => {
  const warningsWith = async (directory?: object) => {
    const sync = documents(application({ path: 'base', directory }));
    const platform = await platformOf({
      'clusters/prod/sync.yaml': sync,
      'base/sql.yaml': provider('v1'),
    });
    return folderReasons(
      { file: 'base/shop/a.yaml', namespace: 'shop' },
      estate(),
      platform,
    );
  };
  expect(await warningsWith()).toHaveLength(1);
  expect(await warningsWith({ recurse: true })).toEqual([]);
});

it.each([
  ['another repository', { url: `${OWN_URL}-requests` }, FLUX, 'main'],
  ['another branch', { branch: 'requests' }, FLUX, 'main'],
  ['a repository that is read from a folder', {}, FLUX, 'main/platform'],
  [
    'a walk that was cut short',
    {},
    { ...FLUX, 'clusters/prod/more.yaml': applying('${more}') },
    'main',
  ],
])('claims nothing about %s', async (_, requests, files, root) => {
  const platform = await platformOf(files, root);
  expect(requestFolderOf(estate(requests), platform)).toBe('.');
  expect(folderReasons({ file: 'a.yaml' }, estate(requests), platform)).toEqual(
    [],
  );
});
