import {
  countOf,
  nextStep,
} from 'backstage-plugin-api-readiness-common/internal';
import { unique } from '../../util/json/values';
import { listOf } from '../../util/strings/phrases';
import { evidenceAt, groupEvidence } from '../details';
import type { Check } from '../types';

export const vendorUnreadable: Check = ({ instances, causes }) => {
  const evidence = instances.notable.flatMap(instance => {
    const node = instance.nodes.find(
      ({ vendor, state }) => vendor && state === 'unknown',
    );
    return node
      ? [{ vendor: node.vendor ?? '', ...evidenceAt(instance, node) }]
      : [];
  });
  if (evidence.length === 0) return [];
  return [
    {
      code: 'unreadable',
      effect: 'notice',
      message: `${listOf(unique(evidence.map(({ vendor }) => vendor)))} could not be asked about ${countOf(evidence.length, 'instance')}, so none of those counts as healthy.`,
      ...nextStep(
        'Portal operator',
        "check the vendor observer's URL and token.",
      ),
      ...groupEvidence(evidence, causes),
    },
  ];
};
