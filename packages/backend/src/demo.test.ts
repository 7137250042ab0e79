import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { NOW, PROJECT_ROOT, suiteScratch } from 'api-readiness-test-support';

const { copyDemo } = require(path.join(PROJECT_ROOT, 'scripts/lib/demo'));
const scratch = suiteScratch();
const EXAMPLES = path.join(PROJECT_ROOT, 'examples');

describe("the demo's copy", () => {
  const target = path.join(scratch.folder({}), 'demo');
  const read = (root, file) => fs.readFileSync(path.join(root, file), 'utf8');
  const git = (...args) =>
    execFileSync('git', args, {
      cwd: path.join(target, 'platform'),
    }).toString();

  it('is the same story, a year later', () => {
    copyDemo(EXAMPLES, target, NOW.getTime() + 365.25 * 86_400_000);
    expect(read(target, 'estates/staging.yaml')).toContain(
      '2027-09-27T18:00:00Z',
    );
    expect(read(target, 'estates/staging.yaml')).not.toContain('2026-');
    expect(read(target, 'estates/staging.yaml')).not.toContain(
      /uid: \S+/.exec(read(EXAMPLES, 'estates/staging.yaml'))[0],
    );
    expect(read(target, 'platform/api-readiness.yaml')).toContain(
      'date: 2027-09-08',
    );
  });

  it('has once pinned every version that an estate runs, and ends at the pins of today', () => {
    const { estates } = copyDemo(EXAMPLES, target);
    const history = git('log', '--patch', 'packages/pins.yaml');
    const running = estates.flatMap(({ snapshot }) =>
      fs
        .readFileSync(snapshot, 'utf8')
        .match(/registry\S+\/(?:function|provider)-\S+/g),
    );
    expect(running.filter(image => !history.includes(image))).toEqual([]);
    expect(read(target, 'platform/packages/pins.yaml')).toBe(
      read(EXAMPLES, 'platform/packages/pins.yaml'),
    );
    expect(git('status', '--porcelain')).toBe('');
  });
});
