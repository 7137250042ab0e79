import { ConflictError, InputError } from '@backstage/errors';
import {
  ActionRefusal,
  apisOf,
  didYouMean,
  fingerprint,
  holdsSecret,
  ownersByApi,
  patchOf,
  planAction,
  problemsAfter,
  stringsIn,
  unifiedDiff,
  withFile,
  type Sides,
} from 'api-readiness-engine/internal';
import {
  itemOf,
  type Location,
  type OwnerAction,
  type OwnerActionInput,
  type OwnerActionPreview,
  type OwnerActionResult,
  type PendingAction,
} from 'backstage-plugin-api-readiness-common/internal';
import type { Settings } from '../../config/settings';
import type { OwnerActionStore } from '../../database/OwnerActionStore';
import { HostError } from '../../hosts/HostError';
import type { PullRequest } from '../../hosts/HostRepository';
import type { ReadinessReader } from '../ReadinessReader';
import type { PlatformFile, PlatformFiles } from './PlatformFiles';
import { ActionBranches, describeAction } from './pullRequests';
import type { VerdictPreviewer } from './VerdictPreviewer';

export interface Author {
  user: string;
  /** Only for an owner is a pull request opened. */
  isOwner: boolean;
}

/** An action, as far as it could be worked out. */
interface Draft {
  preview: OwnerActionPreview;
  location?: Location;
  host?: PlatformFile['host'];
  /** The file as it would be, if nothing forbids that. */
  content?: string;
}

const PREVIEW_AGAIN = 'Look at the difference again, and then send it.';

/** @throws the error itself, if it is a fault of ours. */
function asFailure(error: unknown): OwnerActionPreview['failure'] {
  if (error instanceof ActionRefusal)
    return { code: error.code, message: error.message };
  if (error instanceof ConflictError)
    return { code: 'changed', message: `${error.message} ${PREVIEW_AGAIN}` };
  if (!(error instanceof HostError)) throw error;
  return { code: 'host', message: error.explanation };
}

/** Turns what an owner asks for into a change of one file, and that into a pull request or a patch. */
export class OwnerActionService {
  constructor(
    private readonly reader: ReadinessReader,
    private readonly settings: Settings,
    private readonly files: PlatformFiles,
    private readonly previewer: VerdictPreviewer,
    private readonly store: OwnerActionStore,
  ) {}

  async owners(): Promise<Map<string, string[]>> {
    return ownersByApi(await this.reader.platform());
  }

  async pending(): Promise<PendingAction[]> {
    const configured = this.settings.repositories.map(({ name }) => name);
    return (await this.store.all())
      .filter(
        ({ repository, pullRequest }) =>
          pullRequest.state === 'open' && configured.includes(repository),
      )
      .map(
        ({
          item,
          type,
          apis,
          title,
          author,
          requestedAt: at,
          pullRequest: { url, number },
        }) => ({
          item,
          type,
          apis,
          title,
          url,
          number,
          author,
          at,
        }),
      );
  }

  async preview(
    action: OwnerAction,
    author: Author,
  ): Promise<OwnerActionPreview> {
    return (await this.#draft(action, author)).preview;
  }

  async send(
    { action, revision }: OwnerActionInput,
    author: Author,
  ): Promise<OwnerActionResult> {
    const { preview, location, host, content } = await this.#draft(
      action,
      author,
    );
    if (!host || !location) return preview;
    const { title, failure } = preview;
    const succeed = ({ url, number }: PullRequest) => ({
      ...preview,
      failure: undefined,
      pullRequest: { url, number },
    });
    try {
      const branches = new ActionBranches(host.repository, action, location);
      const { open, merged } = await branches.findLatest();
      if (merged && failure?.code === 'unchanged') return succeed(merged);
      let pullRequest = open;
      if (!pullRequest) {
        if (content === undefined) return preview;
        if (revision !== preview.revision)
          throw new ConflictError(
            `${location.path} has changed since the preview. Nothing was overwritten.`,
          );
        pullRequest = await branches.propose({
          title,
          description: describeAction(preview, author.user),
          changes: [
            { path: location.path, content, expectedRevision: host.revision },
          ],
        });
      }
      await this.store.add({
        id: fingerprint([location.repository, pullRequest.url]),
        repository: location.repository,
        item: itemOf(action),
        type: action.type,
        apis: apisOf(action),
        title,
        author: author.user,
        requestedAt: new Date().toISOString(),
        pullRequest: { ...pullRequest, state: 'open' },
      });
      return succeed(pullRequest);
    } catch (error) {
      return { ...preview, failure: asFailure(error) };
    }
  }

  async #draft(action: OwnerAction, author: Author): Promise<Draft> {
    const draft: Draft = {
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
      draft.preview.failure = asFailure(error);
    }
    return draft;
  }

  #checkInput(action: OwnerAction): void {
    const { redact } = this.settings;
    if (stringsIn(action).some(text => holdsSecret(text, redact)))
      throw new ActionRefusal(
        'credential',
        'This holds a credential, and it would end up in Git. Take it out.',
      );
    const reach = action.type === 'record-defect' ? action.defect : action;
    const known = this.settings.estates.map(({ name }) => name);
    const unknown =
      'estates' in reach && reach.estates?.find(name => !known.includes(name));
    if (unknown)
      throw new InputError(
        `No estate is named "${redact(unknown)}".${didYouMean(unknown, known)}`,
      );
    if (
      'until' in reach &&
      reach.until &&
      reach.until < new Date().toISOString().slice(0, 10)
    )
      throw new InputError(
        `${reach.until} has passed, so this would never hold.`,
      );
  }

  /** Fills the draft step by step, so that a refusal comes with all that was found before it. */
  async #fill(
    draft: Draft,
    action: OwnerAction,
    { isOwner }: Author,
  ): Promise<void> {
    const { preview } = draft;
    const { redact } = this.settings;
    const context = await this.reader.reviewContext();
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
        'Git says so already. The portal shows it once it has read the repository again.',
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
    Object.assign(
      preview,
      await this.previewer.preview(sides, context.statuses),
    );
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
      reason: `${why}, so no pull request can be opened. Run git apply on this patch in its folder.`,
      patch,
    };
  }
}
