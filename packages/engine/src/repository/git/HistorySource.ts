import type { FileAtCommit } from './GitCheckout';

export interface Commit {
  id: string;
  parents: string[];
  subject: string;
  date: string;
  url?: string;
  /** Greater for a commit that reached the branch later. */
  order: number;
  /** The merge commit that brought this commit into the branch, and the branch's head before it, if known. */
  merge?: { id: string; before: string };
}

/** One branch's history, from a checkout or from a Git host. Paths are relative to the repository's root. */
export interface HistorySource {
  head: string;
  /** The folder that is read, relative to the repository's root: empty, or ending in a slash. */
  prefix: string;
  /** Says how many pins will be traced, and returns how many to trace at once. Without it, one. */
  prepareFor?(pins: number): Promise<number>;
  /** The commits up to this one that changed the file, newest first. It may stop after `limit`. */
  log(file: FileAtCommit, limit: number): Promise<Commit[]>;
  readFiles(files: FileAtCommit[]): Promise<(Uint8Array | undefined)[]>;
  /** Files of `parent` from which this text may have moved, in `commit` or else in the working tree. */
  findOrigins(text: string, parent: string, commit?: string): Promise<string[]>;
  /** When the commit reached the branch, if known. */
  mergedAt(commit: Commit): Promise<string | undefined>;
}
