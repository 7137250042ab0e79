import fs from 'node:fs';
import {
  GitRepository,
  suiteScratch,
  writeFiles,
} from 'api-readiness-test-support';
import fc from 'fast-check';
import { saved, saving } from '../../__testUtils__/actions';
import { redact } from '../../__testUtils__/judge';
import { patchOf } from './patch';

describe('a patch', () => {
  const scratch = suiteScratch();

  it('is taken by git apply, byte for byte, at the top or in the folder', () => {
    const checkout = new GitRepository(scratch.folder({ 'a b/keep': '' }));
    const where = fc.constantFrom(['', '.'], ['a b/', '.'], ['a b/', 'a b']);
    fc.assert(
      fc.property(
        saving,
        where,
        fc.constantFrom('api-readiness.yaml', 'tasks/t-1 - Ünï "x".md'),
        fc.boolean(),
        (how, [folder, cwd], path, isNew) => {
          const before = isNew ? undefined : saved('a\nb\n', how);
          const after = saved('a\nB\nc\n', how);
          const file = `${checkout.root}/${folder}${path}`;
          fs.rmSync(file, { force: true });
          if (before) writeFiles(checkout.root, { [folder + path]: before });
          checkout.git(
            '-C',
            cwd,
            'apply',
            scratch.file(
              'p',
              patchOf({ folder, path }, before, after, redact)!,
            ),
          );
          expect(fs.readFileSync(file, 'utf8')).toBe(after);
        },
      ),
      { seed: 14, numRuns: 60 },
    );
  });

  it('never quotes a credential that is in the file', () => {
    const secret = 'postgres://app:Zx81kqPw77ab@db.example.org/app\n';
    const patch = (text: string) =>
      patchOf({ folder: '', path: 'a' }, text, `${text}new\n`, redact);
    expect(patch(`${secret}a\n`)).toMatch(/@@\n a\n\+new\n$/);
    expect(patch(secret)).toBeUndefined();
  });
});
