import {
  nextStep,
  type SourceError,
} from 'backstage-plugin-api-readiness-common/internal';

/** SQLite's, PostgreSQL's and the operating system's. */
const DISK_FULL = ['SQLITE_FULL', '53100', 'ENOSPC'];

/** It gives the error's code alone, since Knex quotes the statement, values and all. */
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

/** The sources whose last write failed in this process. They are in memory, since the database may take no more. */
export class WriteFaults {
  readonly estates = new Map<string, SourceError>();
  /** With when the read began. Another replica's later read ends the fault. */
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
