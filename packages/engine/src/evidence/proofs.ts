import {
  markdownCode,
  markdownText,
  type OpenCriterion,
  type RunningPackage,
} from 'backstage-plugin-api-readiness-common/internal';
import { readinessOn } from '../assessment/report';
import type {
  EstateAssessment,
  EstateStatus,
  Proof,
} from '../assessment/types';
import type { Platform } from '../platform/types';
import { fingerprint } from '../json/fingerprint';
import { listOf } from '../strings/phrases';
import { describePackages } from './exportFailure';

/** A healthy instance that met a criterion. It is kept, since a trial's instance is soon deleted. @public */
export interface SeenProof extends Proof {
  criterion: string;
  api: string;
  estate: string;
  seenAt: string;
  packages: RunningPackage[];
}

/** Changes with the wording, so that an old proof is not offered for a changed criterion. */
export function criterionKey(
  { record, number, text }: OpenCriterion,
  api: string,
): string {
  return fingerprint([record, number, text, api]);
}

/** The proofs in an assessment that are new, or that now show more than `known` has. */
export function nextProofs(
  estate: string,
  known: ReadonlyMap<string, SeenProof>,
  platform: Platform,
  { footings, observedAt }: EstateAssessment,
): SeenProof[] {
  return platform.apis.flatMap(({ id, knowledge }) => {
    const { proof, packages } = footings[id] ?? {};
    if (!proof) return [];
    return knowledge.openCriteria
      .filter(criterion => criterion.provable)
      .map(criterion => ({
        ...proof,
        criterion: criterionKey(criterion, id),
        api: id,
        estate,
        seenAt: observedAt,
        packages,
      }))
      .filter(seen => {
        const before = known.get(seen.criterion);
        return (
          !before ||
          seen.vouched.length > before.vouched.length ||
          JSON.stringify(before.packages) !== JSON.stringify(packages)
        );
      });
  });
}

const listKinds = (kinds: string[]) =>
  listOf(kinds.map(markdownText), kinds.length);

function describeProof(
  { estate, seenAt, packages, ready, present, skipped, vouched }: SeenProof,
  isCurrent: boolean,
): string {
  const checked = [
    `${listKinds(ready)} Ready in the cluster`,
    present.length > 0 && `${listKinds(present)} present`,
    vouched.length > 0 &&
      `the vendor agreed that the ${listKinds(vouched)} is healthy`,
  ];
  const unchecked = [
    vouched.length === 0 && 'vendor health',
    present.length > 0 && `whether ${listKinds(present)} works (no status)`,
    skipped.length > 0 && `${listKinds(skipped)} (never read)`,
    'whether the instance was made before these packages ran',
  ];
  return [
    `- Estate ${markdownCode(estate)}, first seen healthy at ${seenAt}${isCurrent ? '' : ' (no healthy instance is seen there now)'}`,
    `  - Packages: ${describePackages(packages)}`,
    `  - Checked: ${checked.filter(Boolean).join('; ')}`,
    `  - Not checked: ${unchecked.filter(Boolean).join('; ')}`,
  ].join('\n');
}

/** Markdown for the task's notes. */
export function proofText(
  number: number,
  kind: string,
  proofs: SeenProof[],
  statuses: EstateStatus[],
): string {
  const isCurrent = ({ estate, api }: SeenProof) =>
    statuses.some(
      status =>
        status.name === estate && readinessOn(status, api).instances.healthy,
    );
  return `Proof for criterion ${number}: a healthy ${markdownText(kind)}.\n\n${proofs.map(proof => describeProof(proof, isCurrent(proof))).join('\n')}\n`;
}
