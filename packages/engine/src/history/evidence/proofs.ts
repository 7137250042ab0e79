import {
  markdownCode,
  markdownText,
  type OpenCriterion,
  type RunningPackage,
} from 'backstage-plugin-api-readiness-common/internal';
import { readinessOn, seenAtOf } from '../../verdicts/report';
import type {
  EstateAssessment,
  EstateStatus,
  Proof,
} from '../../verdicts/types';
import { fingerprint } from '../../util/json/fingerprint';
import type { PlatformApi } from '../../repository/types';
import { wordingHash } from '../../util/redaction/freeText';
import { listOf } from '../../util/strings/phrases';
import { describePackages } from './exportFailure';

/** A healthy instance that met a criterion. It is kept, since a trial's instance is soon deleted. @public */
export interface SeenProof extends Proof {
  criterion: string;
  api: string;
  estate: string;
  seenAt: string;
  packages: RunningPackage[];
  /** How many proofs of its criterion on its estate came before it. Absent for the first. */
  position?: number;
}

type Wording = Pick<OpenCriterion, 'record' | 'number' | 'text' | 'textHash'>;

/** Changes with the wording, so that an old proof is not offered for a changed criterion. Redaction does not change it. */
export function criterionKey(
  { record, number, text, textHash }: Wording,
  api: string,
): string {
  return fingerprint([record, number, textHash ?? wordingHash(text), api]);
}

/** Includes the key of a proof that was stored when only the redacted wording was known. */
export const criterionKeys = (criterion: Wording, api: string): string[] =>
  [criterion, { ...criterion, textHash: undefined }].map(wording =>
    criterionKey(wording, api),
  );

export function proofsOf(
  criterion: Wording,
  api: string,
  proofs: readonly SeenProof[],
): SeenProof[] {
  const keys = criterionKeys(criterion, api);
  return proofs.filter(proof => keys.includes(proof.criterion));
}

/** The limit for one criterion on one estate. Past it, a change of packages adds no proof. */
const MAX_PROOFS = 5;

function addsTo(earlier: SeenProof[], seen: SeenProof): boolean {
  if (earlier.every(({ vouched }) => vouched.length < seen.vouched.length))
    return true;
  const hasSamePackages = ({ packages }: SeenProof) =>
    seen.packages.every(({ image }) =>
      packages.some(known => known.image === image),
    );
  return earlier.length < MAX_PROOFS && !earlier.some(hasSamePackages);
}

/** The proofs in an assessment that add something to the `known` ones. A proof never replaces another. */
export function nextProofs(
  estate: string,
  known: readonly SeenProof[],
  apis: PlatformApi[],
  assessment: EstateAssessment,
): SeenProof[] {
  return apis.flatMap(({ id, knowledge }) => {
    const { proof, packages } = assessment.verdictBases[id] ?? {};
    if (!proof) return [];
    // An instance that stays Ready after a rollback is no proof for packages that are known to be broken.
    const isBlocked = assessment.apis[id].verdict === 'blocked';
    return knowledge.openCriteria
      .filter(criterion => criterion.provable)
      .flatMap(criterion => {
        const key = criterionKey(criterion, id);
        const earlier = proofsOf(criterion, id, known);
        const seen = {
          ...proof,
          criterion: key,
          api: id,
          estate,
          seenAt: seenAtOf(assessment),
          packages,
        };
        if (earlier.length === 0) return seen;
        return !isBlocked && addsTo(earlier, seen)
          ? { ...seen, position: earlier.length }
          : [];
      });
  });
}

const listKinds = (kinds: string[]) =>
  listOf(kinds.map(markdownText), kinds.length);

function describeProof(
  { packages, ready, present, skipped, vouched }: SeenProof,
  heading: string,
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
    `- ${heading}`,
    `  - Packages: ${describePackages(packages)}`,
    `  - Checked: ${checked.filter(Boolean).join('; ')}`,
    `  - Not checked: ${unchecked.filter(Boolean).join('; ')}`,
  ].join('\n');
}

/** The caveat for a proof whose estate has no healthy instance now. */
function caveatOn(
  { estate, api }: SeenProof,
  statuses: EstateStatus[],
): string {
  const status = statuses.find(({ name }) => name === estate);
  if (!status) return ' (this estate is no longer read)';
  const { healthy } = readinessOn(status, api).instances;
  if (healthy) return '';
  if (healthy === 0) return ' (no healthy instance is seen there now)';
  return status.error && status.assessment
    ? ` (not known since ${seenAtOf(status.assessment)}: the estate cannot be read)`
    : ' (not known now: its instances cannot be read)';
}

/** Markdown for the task's notes. Each estate's proofs must be in the order in which they were seen. */
export function proofText(
  number: number,
  kind: string,
  proofs: SeenProof[],
  statuses: EstateStatus[],
): string {
  const entries = [...Map.groupBy(proofs, ({ estate }) => estate)].flatMap(
    ([estate, own]) =>
      own.map((proof, index) =>
        describeProof(
          proof,
          index === 0
            ? `Estate ${markdownCode(estate)}, first seen healthy at ${proof.seenAt}${caveatOn(proof, statuses)}`
            : `Estate ${markdownCode(estate)}, also seen healthy at ${proof.seenAt}`,
        ),
      ),
  );
  return `Proof for criterion ${number}: a healthy ${markdownText(kind)}.\n\n${entries.join('\n')}\n`;
}
