import { hasOwnTrailer, withTrailer } from './commitTrailer';
import { findFile, readFile } from './files';
import type { HostApi, NewCommit } from './hostApi';
import { BranchTakenError, isRefusal } from './HostError';

/** The three versions of a file in a merge. A version is undefined if the file does not exist in it. */
export interface FileVersions {
  path: string;
  /** At the merge base. */
  parent?: Buffer;
  ours?: Buffer;
  /** On the base branch now. */
  theirs: Buffer;
}

/** Merges a file that both sides changed. Undefined if that cannot be done. */
export type FileMerger = (versions: FileVersions) => string | undefined;

/** A proposal changes a manifest and its kustomizations, or one file of the platform. */
const MAX_FILES = 10;

const isSame = (a: Buffer | null, b: Buffer | null) =>
  a && b ? a.equals(b) : a === b;

/** The branch of one pull request. It is rewritten only while it holds the portal's own commit. */
export class ProposalBranch {
  constructor(
    private readonly name: string,
    private readonly api: HostApi,
  ) {}

  /** Creates the branch, or uses the one that an earlier try left. */
  async ensure(commit: NewCommit): Promise<void> {
    let head = await this.api.headOf(this.name);
    if (!head) {
      try {
        await this.api.writeBranch(withTrailer(commit));
        return;
      } catch (error) {
        if (isRefusal(error)) head = await this.api.headOf(this.name);
        if (!head) throw error;
      }
    }
    for (const { path, content } of commit.files) {
      if (isSame(content, await readFile(this.api, head, path))) continue;
      const own = await this.ownCommit();
      if (!own)
        throw new BranchTakenError(
          `The branch ${this.name} already exists, with another version of ${path}. Nothing was overwritten.`,
        );
      // A concurrent attempt at the same change may have just replaced the commit, so check again.
      if (!(await this.#overwrite(own.id, commit))) await this.ensure(commit);
      return;
    }
  }

  async replace(commit: NewCommit): Promise<boolean> {
    const own = await this.ownCommit();
    return own !== undefined && this.#overwrite(own.id, commit);
  }

  async rebase(onto: string, merge: FileMerger): Promise<boolean> {
    const own = await this.ownCommit();
    if (!own) return false;
    if (own.parent === onto) return true;

    const files: NewCommit['files'] = [];
    for (const { path, content: ours } of own.files) {
      const entry = await findFile(this.api, onto, path);
      const theirs = entry ? await this.api.file({ commit: onto, path }) : null;
      const parent = await readFile(this.api, own.parent, path);
      let content = ours;
      if (!isSame(parent, theirs) && !isSame(ours, theirs)) {
        const merged =
          theirs &&
          merge({
            path,
            parent: parent ?? undefined,
            ours: ours ?? undefined,
            theirs,
          });
        if (!merged) return false;
        content = Buffer.from(merged);
      }
      if (!isSame(content, theirs))
        files.push({ path, content, mode: entry?.mode });
    }
    return (
      files.length > 0 &&
      this.#overwrite(own.id, { ...own, parent: onto, files })
    );
  }

  /** The portal's commit on the branch. Undefined if there is no such branch, or a person has pushed to it. */
  async ownCommit(): Promise<(NewCommit & { id: string }) | undefined> {
    const id = await this.api.headOf(this.name);
    if (!id) return undefined;
    const { message, parents, paths } = await this.api.commit(id);
    if (parents.length !== 1 || paths.length > MAX_FILES) return undefined;
    const files = [];
    for (const path of paths)
      files.push({ path, content: await readFile(this.api, id, path) });
    const commit = {
      id,
      branch: this.name,
      parent: parents[0],
      message,
      files,
    };
    return hasOwnTrailer(commit) ? commit : undefined;
  }

  #overwrite(head: string, commit: NewCommit): Promise<boolean> {
    return this.api.writeBranch(withTrailer(commit), head);
  }
}
