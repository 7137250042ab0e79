// The branch name and description of an owner's pull request, and the items that show it as pending.
import { fingerprint, type Platform } from 'api-readiness-engine';
import {
  actionItems,
  DEFECT_ACTIONS,
  labelOfApi,
  markdownText,
  VERDICT_LABELS,
  type Location,
  type OwnerAction,
  type OwnerActionPreview,
  type PendingAction,
  type Verdict,
} from 'backstage-plugin-api-readiness-common/internal';
import type { PullRequestRecord } from '../../state/PullRequestStore';

/** Actions on a defect or a record. Their change is the same, whichever API they were sent from. */
const SHARED_ACTIONS = [...DEFECT_ACTIONS, 'tick-criterion', 'settle-caution'];

/** Equal changes get the same branch name, so that sending one twice opens one pull request. */
export function branchNameOf(
  action: OwnerAction,
  { repository, path }: Location,
): string {
  const change = Object.entries(action).filter(
    ([key]) =>
      key !== 'from' &&
      !(key === 'api' && SHARED_ACTIONS.includes(action.type)),
  );
  return `api-readiness/${action.type}-${fingerprint([repository, path, Object.fromEntries(change)]).slice(0, 12)}`;
}

/** An open pull request, once for each item that it concerns. */
export function pendingOf(
  {
    action,
    title,
    url = '',
    number = 0,
    author = '',
    requestedAt: at,
  }: PullRequestRecord,
  platform: Platform,
): PendingAction[] {
  if (!action) return [];
  const pending = { ...action, title, url, number, author, at };
  if (!DEFECT_ACTIONS.includes(action.type)) return [pending];
  const others = platform.apis.flatMap(({ id, registeredDefects }) =>
    registeredDefects
      .filter(
        defect =>
          id !== action.apis[0] &&
          action.item === actionItems.defect(action.apis[0], defect.id),
      )
      .map(defect => ({
        ...pending,
        item: actionItems.defect(id, defect.id),
        apis: [id],
      })),
  );
  return [pending, ...others];
}

const inWords = (verdict?: Verdict) =>
  verdict ? VERDICT_LABELS[verdict].toLowerCase() : 'set aside';

export function describeAction(
  { verdicts, notChecked, warnings }: OwnerActionPreview,
  author: string,
): string {
  const lines = [
    ...verdicts.map(
      ({ estate, from, to, ...api }) =>
        `${labelOfApi(api)} on ${estate}: from ${inWords(from)} to ${inWords(to)}.`,
    ),
    ...notChecked.map(({ estate }) => `Not checked on ${estate}.`),
  ];
  const items = [
    ...(lines.length > 0 ? lines : ['No verdict changes.']),
    ...warnings,
  ];
  return `Asked for by ${markdownText(author)} in API Readiness. When it was opened:\n\n${items
    .map(line => `- ${markdownText(line)}\n`)
    .join('')}`;
}
