import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

// eslint-disable-next-line no-restricted-syntax -- this package is never built or moved
export const PROJECT_ROOT = path.resolve(__dirname, '../../..');

export type Files = Record<string, string | Uint8Array>;

export function writeFiles(root: string, files: Files): string {
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    fs.writeFileSync(path.join(root, name), content);
  }
  return root;
}

export function readFiles(root: string): Record<string, string> {
  const entries = fs
    .readdirSync(root, { recursive: true, withFileTypes: true })
    .filter(entry => entry.isFile());
  const paths = entries.map(entry => path.join(entry.parentPath, entry.name));
  return Object.fromEntries(
    paths.map(file => [
      path.relative(root, file),
      fs.readFileSync(file, 'utf8'),
    ]),
  );
}

/** Makes temporary folders, and removes them all at once. */
export class Scratch {
  readonly root = fs.mkdtempSync(path.join(os.tmpdir(), 'api-readiness-'));

  folder(files: Files = {}): string {
    return writeFiles(fs.mkdtempSync(path.join(this.root, 'f')), files);
  }

  file(name: string, content: string | Uint8Array): string {
    return path.join(this.folder({ [name]: content }), name);
  }

  remove(): void {
    fs.rmSync(this.root, { recursive: true, force: true });
  }
}

/** A scratch area that lasts as long as the Jest suite that asks for it. */
export function suiteScratch(): Scratch {
  const scratch = new Scratch();
  afterAll(() => scratch.remove());
  return scratch;
}
