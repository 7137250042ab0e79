import type {
  FindingDetail,
  Instance,
  InstanceNode,
} from 'backstage-plugin-api-readiness-common';
import { errorTextOf } from '../ecosystems/health/messages';
import { describeCondition } from '../ecosystems/health/statuses';
import type { Condition } from '../model/observation';
import { uniqueBy } from '../util/json/values';
import { errorPattern } from '../util/strings/errorPattern';
import { capDetails, type Capped } from './capDetails';
import { causeOfNode, ownNamesOf } from './causes/causeOfNode';
import type { Cause } from './causes/moduleCauses';
import type { RecognisedCause } from './causes/types';

const MAX_NAMES = 5;

export interface Evidence {
  instance: Instance;
  /** The node that has the error, if the evidence is of a failure. */
  node?: InstanceNode;
  summary: string;
  error?: string;
}

interface Known extends Pick<Evidence, 'summary' | 'error'> {
  groupKey: string;
  cause?: RecognisedCause;
}

// Cached, because every failing instance is grouped again whenever another instance of its API changes.
const known = new WeakMap<Instance, Known[]>();

export function evidenceAt(
  instance: Instance,
  node: InstanceNode,
  error = errorTextOf(node),
): Evidence {
  return { instance, node, summary: `${node.kind}: ${node.summary}`, error };
}

export const rootCauseOf = (instance: Instance): Evidence =>
  evidenceAt(instance, instance.nodes[instance.cause ?? 0]);

function knownOf(
  { instance, node, summary, error }: Evidence,
  causes: readonly Cause[],
): Known {
  const all = known.get(instance) ?? [];
  const found = all.find(one => one.summary === summary && one.error === error);
  if (found) return found;
  const cause =
    node && instance.state === 'failing'
      ? causeOfNode(instance, node, error, causes)
      : undefined;
  // Each namespace stays apart, since permission to read details may be given by namespace.
  const groupKey = JSON.stringify([
    instance.namespace,
    summary,
    errorPattern(error ?? '', ownNamesOf(instance, node)),
    cause?.id,
  ]);
  const added = { summary, error, groupKey, cause };
  known.set(instance, [...all, added]);
  return added;
}

export const causeOf = (
  evidence: Evidence,
  causes: readonly Cause[],
): RecognisedCause | undefined => knownOf(evidence, causes).cause;

function diagnosisOf(
  group: Evidence[],
  causes: readonly Cause[],
): Pick<FindingDetail, 'diagnosis' | 'causeId' | 'actor' | 'action'> {
  const cause = causeOf(group[0], causes);
  if (!cause) return {};
  // Advice that names one instance's own resource does not fit the others.
  const fitsAll = group.every(
    other =>
      causeOf(other, causes)?.action === cause.action &&
      causeOf(other, causes)?.summary === cause.summary,
  );
  const { summary, action } = fitsAll ? cause : cause.general;
  return { diagnosis: summary, causeId: cause.id, actor: cause.actor, action };
}

/** Groups evidence, the commonest first. */
export function detailsOf(
  evidence: Evidence[],
  causes: readonly Cause[] = [],
): FindingDetail[] {
  return [
    ...Map.groupBy(evidence, one => knownOf(one, causes).groupKey).values(),
  ]
    .sort((a, b) => b.length - a.length)
    .map(group => ({
      summary: group[0].summary,
      error: group[0].error,
      ...diagnosisOf(group, causes),
      namespace: group[0].instance.namespace,
      count: group.length,
      instances: group.slice(0, MAX_NAMES).map(({ instance }) => instance.name),
    }));
}

export const groupEvidence = (
  evidence: Evidence[],
  causes?: readonly Cause[],
): Capped => capDetails(detailsOf(evidence, causes));

export function conditionDetails(
  subject: string,
  conditions: Condition[],
): FindingDetail[] | undefined {
  const details = conditions.map(condition => ({
    summary: `${subject}: ${describeCondition(condition)}`,
    error: condition.message,
  }));
  return details.length > 0
    ? uniqueBy(details, detail => detail.error ?? detail.summary)
    : undefined;
}
