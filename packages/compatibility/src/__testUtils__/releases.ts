import fs from 'node:fs';
import path from 'node:path';
import { PROJECT_ROOT, readFiles } from 'api-readiness-test-support';
import { parse } from 'yaml';

const FOLDER = path.join(PROJECT_ROOT, 'packages/compatibility/releases');

/** The files that were frozen with one release. */
export class Release {
  constructor(readonly version: string) {}

  path(file: string) {
    return path.join(FOLDER, this.version, file);
  }

  has(file: string) {
    return fs.existsSync(this.path(file));
  }

  text(file: string) {
    return fs.readFileSync(this.path(file), 'utf8');
  }

  read(file: string) {
    return (file.endsWith('.json') ? JSON.parse : parse)(this.text(file));
  }

  /** The moment at which its answers were recorded. */
  get now() {
    return new Date(this.read('release.yaml').now);
  }

  /** All that its users and their estates wrote, which no later version may reword. */
  get inputText() {
    return Object.values(readFiles(this.path('inputs'))).join('\n');
  }

  /** A kubectl snapshot is as old as its file, so this copy has the release's time. */
  copyInputs(folder: string) {
    fs.cpSync(this.path('inputs'), folder, { recursive: true });
    for (const file of Object.keys(readFiles(folder)))
      fs.utimesSync(path.join(folder, file), this.now, this.now);
    return folder;
  }
}

export const RELEASES = fs
  .readdirSync(FOLDER, { withFileTypes: true })
  .filter(entry => entry.isDirectory())
  .map(entry => new Release(entry.name));

/** Where a workspace's files are, wherever it has moved to. */
export const packageFile = (name: string, file: string) =>
  fs.realpathSync(path.join(PROJECT_ROOT, 'node_modules', name, file));
