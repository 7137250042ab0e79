// Which file an action changes, and how.
import {
  DEFECT_ACTIONS,
  labelOfApi,
  type Location,
  type OwnerAction,
} from 'backstage-plugin-api-readiness-common/internal';
import { buildQueue, type ReviewContext } from '../../history/reviews/queue';
import { subjectsOf } from '../../history/reviews/subjects';
import { parseRegister } from '../../repository/register/parse';
import type { Platform, RepositoryReading } from '../../repository/types';
import type { Redactor } from '../../util/redaction/redact';
import { listOf, shorten } from '../../util/strings/phrases';
import { editYaml, YamlEditError } from '../../util/yaml/editYaml';
import { ActionRefusal } from './ActionRefusal';
import type { EditContext } from './editScope';
import { registerEdit, type RegisterAction } from './registerEdits';
import { tickCriterion } from './tickCriterion';

const NEW_REGISTER = { path: 'api-readiness.yaml', text: 'version: 1\n' };

export interface ActionContext extends ReviewContext {
  readings: RepositoryReading[];
  redact: Redactor;
}

export type ActionPlan = { title: string; location: Location } & (
  | {
      /**
       * @param text - Undefined if there is no such file.
       * @throws ActionRefusal
       */
      edit(text: string | undefined): string | undefined;
    }
  | {
      /** For a record that is not a file. */
      paste: string;
    }
);

/** The ids of the APIs, or of the set-aside definition, that an action is about. */
export const apisOf = (action: OwnerAction): string[] =>
  action.type === 'record-defect' ? action.defect.apis : [action.api];

/** The owners of each API. A set-aside definition has none, so it gets the owners of its repository's APIs. */
export function ownersByApi({
  apis,
  setAside = [],
}: Platform): Map<string, string[]> {
  const ownersOf = (some: Platform['apis']) =>
    some.flatMap(api => api.settings.owner ?? []);
  return new Map([
    ...setAside.map(({ id, location }): [string, string[]] => [
      id,
      ownersOf(
        apis.filter(
          api => !location || api.location?.repository === location.repository,
        ),
      ),
    ]),
    ...apis.map((api): [string, string[]] => [api.id, ownersOf([api])]),
  ]);
}

const gone = (what: string) =>
  new ActionRefusal(
    'changed',
    `Git no longer has ${what}. Load the page again.`,
  );

function titleOf(
  action: RegisterAction,
  kind: string,
  record?: string,
): string {
  switch (action.type) {
    case 'record-defect':
      return `Record a defect: ${action.defect.title}`;
    case 'mark-unusable':
      return `Mark ${kind} unusable${action.estates ? ` on ${listOf(action.estates)}` : ''}`;
    case 'lift-unusable':
      return action.defect
        ? `Lift ${action.defect} from ${kind}`
        : `Stop marking ${kind} unusable`;
    case 'set-fixed-in':
      return `Record the fix of ${action.defect}`;
    case 'set-upstream':
      return `Set the upstream status of ${action.defect}`;
    case 'change-defect':
      return `Change the effect or end date of ${action.defect}`;
    case 'settle-caution':
      return `${action.settled ? 'Settle' : 'Confirm'} a caution in ${record}`;
    case 'set-link':
      return `${action.linked ? 'Link' : 'Unlink'} ${record} and ${kind}`;
    default:
      return action.setAside ? `Set ${kind} aside` : `Offer ${kind} as an API`;
  }
}

function planTick(
  action: Extract<OwnerAction, { type: 'tick-criterion' }>,
  context: ActionContext,
): ActionPlan {
  const record = context.platform.records.find(
    ({ key }) => key === action.recordKey,
  );
  const criterion = record?.criteria.find(
    ({ number }) => number === action.criterion,
  );
  if (!record || !criterion) throw gone('this criterion');
  const { repository, path, url } = record;
  const plan = {
    title: `Tick criterion ${criterion.number} of ${record.id}`,
    location: { repository, path, url },
  };
  if (criterion.done) return { ...plan, edit: text => text };

  const subject = subjectsOf(context.platform).find(
    one =>
      one.criterion?.recordKey === record.key &&
      one.criterion.number === criterion.number &&
      one.apis[0].id === action.api,
  );
  const proof = subject && buildQueue(context, [subject]).at(0)?.proof;
  if (!proof)
    throw new ActionRefusal(
      'changed',
      'No proof of this criterion has been seen. It needs an entry under "proofs", and a healthy instance.',
    );
  if (record.type === 'issue') return { ...plan, paste: proof };
  return {
    ...plan,
    edit(text) {
      if (text === undefined) throw gone(path);
      return tickCriterion(text, criterion, proof, context.redact);
    },
  };
}

/** The register that has the entry, or else the one nearest to the API's definition, or else a new one. */
function chooseRegister(
  action: RegisterAction,
  readings: RepositoryReading[],
  context: EditContext,
): Location {
  const registers = readings.flatMap(({ content, lastGoodRegisters = [] }) => [
    ...(content?.registerMistakes.length ? lastGoodRegisters : []),
    ...(content?.registers ?? []),
  ]);
  // The last register takes precedence.
  const holder = registers.findLast(
    register => registerEdit(action, register, context).holds,
  );
  if (holder) return holder.location;

  const { api, platform } = context;
  const home =
    api.location ?? platform.apis.find(({ id }) => id === api.id)?.ownerSource;
  const repository =
    home?.repository ?? readings.find(({ type }) => type !== 'issues')?.name;
  if (!repository)
    throw new ActionRefusal('file', 'No repository is configured.');
  const depthAbove = ({ path }: Location) => {
    const folder = path.replace(/[^/]*$/, '');
    return home?.path.startsWith(folder) ? folder.length : -1;
  };
  const [nearest] = [
    ...registers.map(({ location }) => location),
    ...readings.flatMap(({ content }) => content?.registerMistakes ?? []),
  ]
    .filter(location => location.repository === repository)
    .sort((a, b) => depthAbove(b) - depthAbove(a));
  return { repository, path: nearest?.path ?? NEW_REGISTER.path };
}

function planRegisterEdit(
  action: RegisterAction,
  { platform, readings }: ActionContext,
): ActionPlan {
  const [id] = apisOf(action);
  const listed = platform.apis.find(one => one.id === id);
  const aside =
    action.type === 'set-aside'
      ? platform.setAside?.find(one => one.id === id)
      : undefined;
  const api = listed ?? (aside && { ...aside, plural: id.split('.')[0] });
  if (!api) throw gone('this API');
  const contents = readings.flatMap(({ content }) => content ?? []);
  const records = contents.flatMap(content => content.records);
  const record =
    'recordKey' in action
      ? records.find(({ key }) => key === action.recordKey)
      : undefined;
  if ('recordKey' in action && !record) throw gone('this record');
  const context = {
    platform,
    api,
    records,
    guessedAside: contents.flatMap(({ setAside = [] }) =>
      setAside.map(({ definition }) => definition.id),
    ),
  };
  const location = chooseRegister(action, readings, context);

  function edit(text: string | undefined): string | undefined {
    const source = text ?? NEW_REGISTER.text;
    const { register } = parseRegister(source.replace(/^\uFEFF/, ''), location);
    if (!register)
      throw new ActionRefusal(
        'register',
        `${location.path} has mistakes. Correct them in Git first.`,
      );
    const { holds, edits } = registerEdit(action, register, context);
    if (!holds && DEFECT_ACTIONS.includes(action.type))
      throw new ActionRefusal(
        'changed',
        `No register has this defect for ${api?.kind}. Record it there first.`,
      );
    try {
      return edits.length > 0 ? editYaml(source, edits) : text;
    } catch (error) {
      if (!(error instanceof YamlEditError)) throw error;
      throw new ActionRefusal(
        'file',
        `${location.path} cannot be edited. ${error.message} Make this change in Git.`,
      );
    }
  }
  const title = titleOf(action, labelOfApi(api), record?.id).replace(
    /\s+/g,
    ' ',
  );
  return { title: shorten(title, 200), location, edit };
}

/** @throws ActionRefusal */
export function planAction(
  action: OwnerAction,
  context: ActionContext,
): ActionPlan {
  return action.type === 'tick-criterion'
    ? planTick(action, context)
    : planRegisterEdit(action, context);
}
