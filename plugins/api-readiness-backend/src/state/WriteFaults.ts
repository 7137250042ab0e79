import {
  nextStep,
  type SourceError,
} from 'backstage-plugin-api-readiness-common/internal';

/** The error codes of SQLite, PostgreSQL and the operating system. */
const DISK_FULL = ['SQLITE_FULL', '53100', 'ENOSPC'];

/** Reports only the error's code, because Knex's message quotes the statement with its values. */
export function describeWriteFault(error: unknown): SourceError {
  const { code, name } = error as NodeJS.ErrnoException;
  const detail = `The error is ${code ?? name}.`;
  return code && DISK_FULL.includes(code)
    ? {
        message:
          "The disk of the portal's database is full, so new readings are not stored.",
        ...nextStep(
          'Portal operator',
          "free some space on the database's disk.",
        ),
        detail,
      }
    : {
        message: 'The portal could not store its latest reading.',
        ...nextStep(
          'Portal operator',
          "if this lasts, look at the backend's log.",
        ),
        detail,
      };
}

/** The sources whose last write failed in this process. Kept in memory, because the database may refuse every write. */
export class WriteFaults {
  readonly estates = new Map<string, SourceError>();
  /** `triedAt` is when the read began. A later read by another replica ends the fault. */
  readonly repositories = new Map<
    string,
    { error: SourceError; triedAt: number }
  >();

  /** Differs whenever the faults do. */
  get revision(): string {
    return JSON.stringify([[...this.estates], [...this.repositories]]);
  }

  /** @param readAt - When the stored content was read. */
  ofRepository(name: string, readAt?: string): SourceError | undefined {
    const fault = this.repositories.get(name);
    return fault && !(readAt && Date.parse(readAt) > fault.triedAt)
      ? fault.error
      : undefined;
  }
}
