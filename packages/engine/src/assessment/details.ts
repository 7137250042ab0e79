import type {
  Finding,
  FindingDetail,
  Instance,
  InstanceNode,
} from 'backstage-plugin-api-readiness-common';
import { recogniseCause, type RecognisedCause } from '../causes/recogniseCause';
import type { Cause } from '../causes/table';
import { describeCondition } from '../estates/trees/nodeStatus';
import { errorTextOf } from '../health/messages';
import { uniqueBy } from '../json/values';
import type { Condition } from '../model/observation';

export const MAX_GROUPS = 20;
const MAX_NAMES = 5;

export interface Evidence {
  instance: Instance;
  summary: string;
  error?: string;
  /** Set if the error is on the request itself, whose condition then says more. */
  condition?: string;
}

const groupKeys = new WeakMap<
  Instance,
  (Omit<Evidence, 'instance'> & { groupKey: string })[]
>();

export function evidenceAt(
  instance: Instance,
  node: InstanceNode,
  error?: string,
): Evidence {
  return {
    instance,
    summary: `${node.kind}: ${node.summary}`,
    error: error ?? errorTextOf(node),
    condition: node.depth === 0 ? node.summary : undefined,
  };
}

/** The root cause of an instance, in the words that name a cause. A generic condition may have them in a Warning event. */
export function causeOf(
  instance: Instance,
  causes: readonly Cause[] = [],
): Evidence {
  const node = instance.nodes[instance.cause ?? 0];
  const texts = [
    node.message ?? [],
    (node.warnings ?? []).map(({ message }) => message),
  ].flat();
  const candidates = texts.map(text => evidenceAt(instance, node, text));
  return (
    candidates.find(evidence => recognise(evidence, causes)?.actor) ??
    evidenceAt(instance, node)
  );
}

/** Errors that differ only in a request id, a time or the instance's name are one error. */
function groupKeyOf(evidence: Evidence): string {
  // Every failing instance is grouped again whenever one of its API changes.
  const known = groupKeys.get(evidence.instance) ?? [];
  const found = known.find(
    ({ summary, error }) =>
      summary === evidence.summary && error === evidence.error,
  );
  if (found) return found.groupKey;
  const groupKey = computeGroupKey(evidence);
  groupKeys.set(evidence.instance, [
    ...known,
    { summary: evidence.summary, error: evidence.error, groupKey },
  ]);
  return groupKey;
}

function computeGroupKey({ instance, summary, error = '' }: Evidence): string {
  const pattern = error
    .replaceAll(instance.name, '')
    .replace(/\b(?=[\w:.-]*\d)[\w:.-]{8,}/g, '');
  // Each namespace stays apart, since permission to read details may be given by namespace.
  return JSON.stringify([instance.namespace, summary, pattern]);
}

/** A known defect's error is misleading, so it has no cause. */
export function recognise(
  { instance, error, condition }: Evidence,
  causes: readonly Cause[],
): RecognisedCause | undefined {
  if (!error || instance.observedDefects.length > 0) return undefined;
  return recogniseCause(condition ? `${condition}: ${error}` : error, causes);
}

function diagnosisOf(
  evidence: Evidence,
  causes: readonly Cause[],
): Pick<FindingDetail, 'diagnosis' | 'causeId' | 'actor' | 'action'> {
  const cause = recognise(evidence, causes);
  return cause
    ? {
        diagnosis: cause.summary,
        causeId: cause.id,
        actor: cause.actor,
        action: cause.action,
      }
    : {};
}

/** Groups evidence, the commonest first, and caps it. */
export function groupEvidence(
  evidence: Evidence[],
  causes: readonly Cause[] = [],
): Pick<Finding, 'details' | 'detailsOmitted'> {
  const groups = [...Map.groupBy(evidence, groupKeyOf).values()].sort(
    (a, b) => b.length - a.length,
  );
  return {
    details: groups.slice(0, MAX_GROUPS).map(group => ({
      summary: group[0].summary,
      error: group[0].error,
      ...diagnosisOf(group[0], causes),
      namespace: group[0].instance.namespace,
      count: group.length,
      instances: group.slice(0, MAX_NAMES).map(({ instance }) => instance.name),
    })),
    detailsOmitted:
      groups.length > MAX_GROUPS ? groups.length - MAX_GROUPS : undefined,
  };
}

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
