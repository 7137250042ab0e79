import { ConflictError, InputError } from '@backstage/errors';
import {
  ActionRefusal,
  apisOf,
  didYouMean,
  fingerprint,
  holdsSecret,
  patchOf,
  planAction,
  subjectsOf,
  problemsAfter,
  redactBuiltIn,
  stringsIn,
  unifiedDiff,
  withFile,
  type Redactor,
  type Sides,
} from 'api-readiness-engine';
import {
  endDateError,
  fieldsOfAction,
  itemOf,
  type Location,
  type OwnerAction,
  type OwnerActionInput,
  type OwnerActionPreview,
  type OwnerActionResult,
  type OwnerActionsStatus,
  type PendingAction,
} from 'backstage-plugin-api-readiness-common/internal';
import type { Settings } from '../../config/settings';
import { HostError, UnconfirmedError } from '../../hosts/HostError';
import type { Access } from '../../permissions/Access';
import { CHANGE } from '../../permissions/names';
import type { Proposer } from '../../pullRequests/Proposer';
import type { PullRequestStore } from '../../state/PullRequestStore';
import type { ReadinessReader } from '../../state/ReadinessReader';
import { apisByOwnership, authorOf, type Author } from './authors';
import type { PlatformFile, PlatformFiles } from './PlatformFiles';
import { branchNameOf, describeAction, pendingOf } from './pullRequests';
import type { VerdictPreviewer } from './VerdictPreviewer';

/** An action's free-text fields. The others are names, to which configured redaction patterns do not apply. */
const FREE_TEXT = ['title', 'explanation', 'signature', 'reason', 'url'];

/** An action's preview, with whatever was computed before any refusal. */
interface ActionDraft {
  preview: OwnerActionPreview;
  location?: Location;
  host?: PlatformFile['host'];
  /** The edited file. Absent if the action was refused. */
  content?: string;
}

const PREVIEW_AGAIN = 'Preview the change again, and then send it.';

/** @throws the error itself, if it is unexpected. */
function asFailure(
  error: unknown,
  redact: Redactor,
): OwnerActionPreview['failure'] {
  if (error instanceof ActionRefusal)
    return { code: error.code, message: error.message };
  if (error instanceof ConflictError)
    return { code: 'changed', message: `${error.message} ${PREVIEW_AGAIN}` };
  if (!(error instanceof HostError)) throw error;
  return {
    code: error instanceof UnconfirmedError ? 'unconfirmed' : 'host',
    message: redact(error.explanation),
  };
}

/** Turns an owner's action into an edit of one file, and that into a pull request or a patch. */
export class OwnerActionService {
  constructor(
    private readonly reader: ReadinessReader,
    private readonly settings: Settings,
    private readonly files: PlatformFiles,
    private readonly previewer: VerdictPreviewer,
    private readonly store: PullRequestStore,
    private readonly proposer: Proposer,
  ) {}

  async status(access: Access): Promise<OwnerActionsStatus> {
    const platform = await this.reader.platform();
    const { owned, ownerless } = apisByOwnership(platform, access);
    const open = (await this.store.openActions()).filter(({ source }) =>
      this.settings.repositories.some(
        ({ name }) => source === `repository ${name}`,
      ),
    );
    // Hide the title from non-owners: it is drafted from a tenant's error, and nobody has reviewed it yet.
    const readable = (action: PendingAction) =>
      action.type === 'record-defect' &&
      !action.apis.some(id => owned.includes(id))
        ? { ...action, title: 'Record a defect' }
        : action;
    return {
      mayActOn: access.has(CHANGE) ? [...owned, ...ownerless] : [],
      pending: open
        .flatMap(record => pendingOf(record, platform))
        .map(readable),
    };
  }

  async preview(
    action: OwnerAction,
    access: Access,
  ): Promise<OwnerActionPreview> {
    const author = authorOf(action, await this.reader.platform(), access);
    return (await this.#draft(action, author)).preview;
  }

  async send(
    { action, revision }: OwnerActionInput,
    access: Access,
  ): Promise<OwnerActionResult> {
    const author = authorOf(action, await this.reader.platform(), access);
    const { preview, location, host, content } = await this.#draft(
      action,
      author,
    );
    if (!host || !location) return preview;
    const isCurrent = revision === preview.revision;
    try {
      const pullRequest = await this.proposer.propose({
        repository: host.repository,
        source: `repository ${location.repository}`,
        name: branchNameOf(action, location),
        author: author.user,
        title: preview.title,
        description: describeAction(preview, author.user),
        action: {
          item: itemOf(action),
          type: action.type,
          apis: apisOf(action),
        },
        changes:
          content !== undefined && isCurrent
            ? [
                {
                  path: location.path,
                  content,
                  expectedRevision: host.revision,
                },
              ]
            : [],
        mayHaveMerged: preview.failure?.code === 'unchanged',
      });
      if (pullRequest) return { ...preview, failure: undefined, pullRequest };
      if (content === undefined) return preview;
      throw new ConflictError(
        `${location.path} has changed since the preview. Nothing was overwritten.`,
      );
    } catch (error) {
      return { ...preview, failure: asFailure(error, this.settings.redact) };
    }
  }

  async #draft(action: OwnerAction, author: Author): Promise<ActionDraft> {
    const draft: ActionDraft = {
      preview: {
        title: '',
        repository: '',
        revision: '',
        files: [],
        verdicts: [],
        notChecked: [],
        problems: [],
        warnings: [],
      },
    };
    try {
      this.#checkInput(action);
      await this.#fill(draft, action, author);
    } catch (error) {
      draft.preview.failure = asFailure(error, this.settings.redact);
    }
    return draft;
  }

  #checkInput(action: OwnerAction): void {
    const { redact } = this.settings;
    const reach = fieldsOfAction(action);
    const typed = Object.entries(reach).flatMap(([key, value]) =>
      FREE_TEXT.includes(key) ? stringsIn(value) : [],
    );
    if (
      stringsIn(action).some(text => holdsSecret(text, redactBuiltIn)) ||
      typed.some(text => holdsSecret(text, redact))
    )
      throw new ActionRefusal(
        'credential',
        'This holds a credential, and it would end up in Git. Take it out.',
      );
    const known = this.settings.estates.map(({ name }) => name);
    const unknown =
      'estates' in reach && reach.estates?.find(name => !known.includes(name));
    if (unknown)
      throw new InputError(
        `No estate is named "${redact(unknown)}".${didYouMean(unknown, known)}`,
      );
    const past = 'until' in reach && endDateError(reach.until);
    if (past) throw new InputError(past);
  }

  /** Fills the draft step by step, so that a refused action still shows what was computed before the refusal. */
  async #fill(
    draft: ActionDraft,
    action: OwnerAction,
    { isOwner }: Author,
  ): Promise<void> {
    const { preview } = draft;
    const { redact } = this.settings;
    const queue = await this.reader.reviewContext();
    const context = await this.reader.withHistory(
      queue,
      subjectsOf(queue.platform).filter(
        ({ criterion }) =>
          action.type === 'tick-criterion' &&
          criterion?.recordKey === action.recordKey,
      ),
    );
    const { readings, build } = this.reader.originOf(context.platform);
    const plan = planAction(action, { ...context, readings, redact });
    const location = (draft.location = plan.location);
    const { path, repository } = location;
    preview.title = redact(plan.title);
    preview.repository = repository;
    if ('paste' in plan) {
      preview.manual = {
        reason:
          'This criterion is in an issue. Tick it there, and add this as a comment.',
        text: plan.paste,
        url: location.url,
      };
      return;
    }

    const { text, host, folder } = await this.files.read(location);
    if (isOwner) draft.host = host;
    preview.revision = fingerprint([repository, path, text]);
    const platformWith = async (file?: string) =>
      build(await withFile(readings, location, file, redact));
    const before = await platformWith(text);
    const register = action.type === 'tick-criterion' ? undefined : repository;
    preview.problems = problemsAfter(
      { before, after: before },
      register,
    ).problems;
    const edited = plan.edit(text);
    if (edited === undefined || edited === text)
      throw new ActionRefusal(
        'unchanged',
        'This change is already in Git. The portal will show it after it next reads the repository.',
      );

    const sides: Sides = { before, after: await platformWith(edited) };
    const diff = unifiedDiff(redact(text ?? ''), redact(edited));
    preview.files = [
      { path, change: text === undefined ? 'added' : 'changed', diff },
    ];
    Object.assign(preview, problemsAfter(sides, register));
    if (preview.problems.length > 0)
      throw new ActionRefusal(
        'register',
        'With this change, the register would have mistakes, and would not be used.',
      );
    Object.assign(preview, await this.previewer.preview(sides, context));
    draft.content = edited;
    if (draft.host) return;

    const patch = patchOf({ folder, path }, text, edited, redact);
    if (!patch)
      throw new ActionRefusal(
        'credential',
        `A patch would have to quote a credential in ${path}. Make this change in Git.`,
      );
    const why = host
      ? 'This API has no owner'
      : `${repository} is not read from GitHub or GitLab`;
    preview.manual = {
      reason: `${why}, so no pull request can be opened. Apply this patch with git apply, in the repository's folder.`,
      patch,
    };
  }
}
