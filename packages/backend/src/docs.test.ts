import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const root = path.resolve(__dirname, '../../..');

const pages = execFileSync(
  'git',
  // Example and recorded repositories are test input, not documentation.
  ['ls-files', '-z', '*.md', ':!examples', ':!*/releases/*', ':!*.api.md'],
  { cwd: root, encoding: 'utf8' },
)
  .split('\0')
  .filter(Boolean);

const withoutCodeBlocks = (file: string) =>
  fs.readFileSync(file, 'utf8').replace(/^ *```.*?^ *```$/gms, '');

/** The anchors that GitHub gives a page's headings. */
const anchorsOf = (file: string) =>
  [...withoutCodeBlocks(file).matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

function resolves(file: string, link: string): boolean {
  const [relative, anchor] = decodeURI(link).split('#');
  const target = relative ? path.resolve(path.dirname(file), relative) : file;
  return (
    fs.existsSync(target) && (!anchor || anchorsOf(target).includes(anchor))
  );
}

it('has no broken relative link or anchor in a Markdown file', () => {
  const links = pages.flatMap(page =>
    [...withoutCodeBlocks(path.join(root, page)).matchAll(/\]\(([^)\s]+)\)/g)]
      .map(([, link]) => ({ page, link }))
      .filter(({ link }) => !/^[a-z]+:/.test(link)),
  );
  expect(links.length).toBeGreaterThan(100);
  expect(
    links.filter(({ page, link }) => !resolves(path.join(root, page), link)),
  ).toEqual([]);
});
