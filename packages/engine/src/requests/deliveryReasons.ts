// What a GitOps tool will not do with a request's file. It is known before the pull request.
import {
  deliveryObjectName,
  nextStep,
  ownerParty,
  type Delivery,
  type PreflightReason,
  type TrackedRequest,
} from 'backstage-plugin-api-readiness-common/internal';
import { skippedBy } from '../ecosystems/delivery/folders';
import {
  folderOf,
  type AppliedFolder,
} from '../ecosystems/delivery/repositoryDeliveries';
import type { EstateStatus } from '../verdicts/types';

/** The team that runs the estate's GitOps tool. */
export const PLATFORM_TEAM = ownerParty(undefined);

export const titleOf = (delivery: Delivery): string =>
  `${delivery.tool} ${deliveryObjectName(delivery)}`;

/** Why a folder's GitOps object skips a file, and what makes it stop. */
export function whySkipped(
  folder: AppliedFolder | undefined,
  file: string,
): { why: string; action: string } | undefined {
  const setting = folder && skippedBy(folder, file);
  if (!setting || !folder.delivery) return undefined;
  const title = titleOf(folder.delivery);
  const name = deliveryObjectName(folder.delivery);
  return setting === 'recurse'
    ? {
        why: `${title} does not read the subfolders of \`${folder.path || '.'}\`, so it skips \`${file}\`.`,
        action: `set \`directory.recurse: true\` in the source of ${name}.`,
      }
    : {
        why: `The \`directory.${setting}\` of ${title} skips \`${file}\`.`,
        action: `change \`directory.${setting}\` in the source of ${name}.`,
      };
}

/** Warns that merging this change would not bring it about on the estate. @public */
export function deliveryReasons(
  { assessment }: EstateStatus,
  { operation, file }: Pick<TrackedRequest, 'operation' | 'file'>,
): PreflightReason[] {
  const folder = folderOf(assessment?.requestDeliveries, file);
  const warning = (message: string, action: string): PreflightReason[] => [
    {
      code: 'not-applied',
      effect: 'warns',
      message,
      next: nextStep(PLATFORM_TEAM, action).next,
    },
  ];
  const skipped = whySkipped(folder, file);
  if (skipped) return warning(skipped.why, skipped.action);
  return operation === 'delete' && folder?.keepsRemoved && folder.delivery
    ? warning(
        `${titleOf(folder.delivery)} does not prune by itself, so the object will stay after the merge.`,
        'delete the object once the pull request has merged.',
      )
    : [];
}
