import type { Defect } from './schemas/knowledge';
import type { OwnerAction } from './schemas/ownerAction';

/** Keys for the things that an action can change. A page uses the key to find the action's open pull request. */
export const actionItems = {
  criterion: (recordKey: string, number: number) =>
    `criterion:${recordKey}:${number}`,
  failure: (id: string) => `failure:${id}`,
  incident: (id: string) => `incident:${id}`,
  api: (id: string) => `api:${id}`,
  defect: (api: string, id: string) => `defect:${api}:${id}`,
  caution: (recordKey: string, text: string) => `caution:${recordKey}:${text}`,
  link: (api: string, recordKey: string) => `link:${api}:${recordKey}`,
  setAside: (id: string) => `set-aside:${id}`,
};

/** The actions that edit an existing defect, for all its APIs. */
export const DEFECT_ACTIONS = ['set-fixed-in', 'set-upstream', 'change-defect'];

export function itemOf(action: OwnerAction): string {
  switch (action.type) {
    case 'tick-criterion':
      return actionItems.criterion(action.recordKey, action.criterion);
    case 'record-defect':
      return action.from.failure
        ? actionItems.failure(action.from.failure)
        : actionItems.incident(action.from.incident ?? '');
    case 'lift-unusable':
      return action.defect
        ? actionItems.defect(action.api, action.defect)
        : actionItems.api(action.api);
    case 'set-fixed-in':
    case 'set-upstream':
    case 'change-defect':
      return actionItems.defect(action.api, action.defect);
    case 'settle-caution':
      return actionItems.caution(action.recordKey, action.text);
    case 'set-link':
      return actionItems.link(action.api, action.recordKey);
    case 'set-aside':
      return actionItems.setAside(action.api);
    default:
      return actionItems.api(action.api);
  }
}

/**
 * The register's `unusable` covers every estate and never expires. A block for some estates, or with
 * an end date, is written as a defect whose id has this prefix.
 */
export const UNUSABLE_PREFIX = 'unusable-';

export const isUnusableMark = ({
  id,
  source = 'register',
}: Pick<Defect, 'id'> & Partial<Pick<Defect, 'source'>>): boolean =>
  source === 'register' && id.startsWith(UNUSABLE_PREFIX);

/** Why an action's end date is refused, if it is. A day ends at midnight UTC. */
export const endDateError = (until?: string | null): string | undefined =>
  until && until < new Date().toISOString().slice(0, 10)
    ? `${until} is in the past. Choose a later end date.`
    : undefined;

/** The part of an action that has its estates, its end date and its free text. */
export const fieldsOfAction = (action: OwnerAction) =>
  action.type === 'record-defect' ? action.defect : action;
