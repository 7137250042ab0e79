// What an edit of one file does to the register.
import type {
  Location,
  OwnerActionPreview,
  Problem,
} from 'backstage-plugin-api-readiness-common/internal';
import { readRepository } from '../../repository/readRepository';
import type { RepositoryReading } from '../../repository/types';
import type { Redactor } from '../../util/redaction/redact';
import type { Sides } from '../sides';

/** The readings with one register or record file replaced by `text`, or removed if `text` is undefined. */
export async function withFile(
  readings: RepositoryReading[],
  { repository, path }: Location,
  text: string | undefined,
  redact: Redactor,
): Promise<RepositoryReading[]> {
  const files = text === undefined ? [] : [{ path, bytes: Buffer.from(text) }];
  const read = await readRepository(repository, files, redact);
  // Keep the order of files, because the last register takes precedence.
  function swap<T>(old: T[], next: T[], pathOf: (item: T) => string): T[] {
    const place = old.findIndex(item => pathOf(item) === path);
    return old
      .filter(item => pathOf(item) !== path)
      .toSpliced(place < 0 ? old.length : place, 0, ...next);
  }
  return readings.map(reading => {
    const { name, content } = reading;
    if (name !== repository || !content) return reading;
    const { registers, records, registerMistakes } = content;
    return {
      ...reading,
      content: {
        ...content,
        registers: swap(registers, read.registers, one => one.location.path),
        records: swap(records, read.records, one => one.path),
        registerMistakes: swap(
          registerMistakes,
          read.registerMistakes,
          one => one.path,
        ),
      },
    };
  });
}

const isNewTo = (old: Problem[]) => (problem: Problem) =>
  !old.some(
    ({ repository, message }) =>
      repository === problem.repository && message === problem.message,
  );

/**
 * @param register - The repository whose register is edited. All its mistakes are reported, because any one would
 * void the edit.
 */
export function problemsAfter(
  { before, after }: Sides,
  register: string | undefined,
): Pick<OwnerActionPreview, 'problems' | 'warnings'> {
  const problems = after.registerMistakes.filter(
    mistake =>
      mistake.repository === register ||
      isNewTo(before.registerMistakes)(mistake),
  );
  const warnings = after.problems.filter(
    isNewTo([...before.problems, ...problems]),
  );
  return { problems, warnings: warnings.map(({ message }) => message) };
}
