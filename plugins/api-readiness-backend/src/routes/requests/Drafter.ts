import {
  resourceChanges,
  unifiedDiff,
  type ApiDefinition,
  type Redactor,
} from 'api-readiness-engine';
import type {
  FileDiff,
  Proposal,
  RequestPreview,
} from 'backstage-plugin-api-readiness-common';
import type { InstanceFile } from './location';
import { OPEN_AGAIN, PublishFailure, USE_GIT } from './PublishFailure';
import {
  changeOf,
  type Change,
  type RequestFolder,
  type Source,
} from './RequestFolder';

/** The changes to commit, and the diffs to show the requester. */
export interface GitChanges extends Pick<RequestPreview, 'files' | 'manifest'> {
  changes: Change[];
}

const WITHHELD = '@@ The manifest holds a credential, so it is not shown @@';

function kindOf({ before, after }: Change): FileDiff['change'] {
  if (!before) return 'added';
  return after === undefined ? 'removed' : 'changed';
}

/** Shows only the changed entries, because a kustomization names other tenants, and may hold secrets. */
function resourcesDiff({ before, after = '' }: Change): string {
  if (!before) return unifiedDiff('', after);
  const { added, removed } = resourceChanges(before.text, after);
  return [
    '@@ resources @@',
    ...removed.map(entry => `-- ${entry}`),
    ...added.map(entry => `+- ${entry}`),
  ].join('\n');
}

/** Works out what a create, an edit or a delete changes in one folder. Each method throws `PublishFailure`. */
export class Drafter {
  constructor(
    private readonly folder: RequestFolder,
    private readonly subject: InstanceFile,
    private readonly redact: Redactor,
  ) {}

  /** The instance's file. Refused if the manifest holds a credential. */
  async readable(definitions: ApiDefinition[]): Promise<Source> {
    const source = await this.folder.find();
    if (source.manifest.holdsCredential(this.redact, definitions))
      throw new PublishFailure(
        'file',
        `${source.file.path} holds a credential, so it is not shown or edited here. The credential should be replaced.`,
        USE_GIT,
      );
    return source;
  }

  async create(manifest: string): Promise<GitChanges> {
    const [added, ...kustomizations] = await this.folder.add(manifest);
    return this.#draft(
      added,
      unifiedDiff('', manifest),
      kustomizations,
      manifest,
    );
  }

  edit(
    source: Source,
    request: Record<string, unknown>,
    { revision }: Proposal,
  ): GitChanges {
    this.#requireRevision(source, revision);
    const { file, manifest } = source;
    const change = changeOf(file, () => manifest.edited(request));
    const document = manifest.documentIn(change.after);
    return this.#draft(change, this.#diff(source, document), [], document);
  }

  async delete({ revision }: Proposal): Promise<GitChanges> {
    const source = await this.folder.find();
    this.#requireRevision(source, revision);
    const { file, manifest } = source;
    const change = changeOf(file, () => manifest.removed());
    const diff = manifest.holdsCredential(this.redact)
      ? WITHHELD
      : this.#diff(source, manifest.documentIn(change.after));
    const isGone = change.after === undefined;
    return this.#draft(
      change,
      diff,
      isGone ? await this.folder.unlist(file.path) : [],
    );
  }

  #requireRevision({ file }: Source, revision?: string): void {
    if (revision && revision !== file.revision)
      throw new PublishFailure(
        'changed',
        `The file of ${this.subject.name}, ${file.path}, has changed since it was opened. Nothing was overwritten.`,
        OPEN_AGAIN,
      );
  }

  /** Diffs only the instance's own document, because the file's other documents may belong to other users. */
  #diff({ manifest }: Source, document: string): string {
    const [before, after] = [manifest.text, document].map(text =>
      text.replace(/^\uFEFF/, ''),
    );
    return unifiedDiff(before, after, { firstLine: manifest.line });
  }

  #draft(
    main: Change,
    diff: string,
    others: Change[],
    manifest?: string,
  ): GitChanges {
    const changes = [main, ...others].filter(
      ({ before, after }) => after !== before?.text,
    );
    const files = changes.map(change => ({
      path: change.path,
      change: kindOf(change),
      diff: change === main ? diff : resourcesDiff(change),
    }));
    return { changes, files, manifest };
  }
}
