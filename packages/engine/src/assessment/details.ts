import type {
  Finding,
  FindingDetail,
  Instance,
  InstanceNode,
} from 'backstage-plugin-api-readiness-common';
import { diagnose } from '../causes/denials/diagnose';
import { withoutPasswords } from '../causes/denials/echo';
import { normalise } from '../causes/denials/normalise';
import { matchCause, type Cause } from '../causes/table';
import type { Condition } from '../model/observation';
import { describeCondition } from '../estates/trees/nodeStatus';
import { uniqueBy } from '../json/values';
import { memoize } from '../runtime/memoize';

const MAX_GROUPS = 20;
const MAX_NAMES = 5;

export interface Evidence {
  instance: Instance;
  summary: string;
  error?: string;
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
    error: error ?? node.message ?? node.warnings?.[0].message,
  };
}

export function causeOf(instance: Instance): Evidence {
  return evidenceAt(instance, instance.nodes[instance.cause ?? 0]);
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

const summariseDenial = memoize(error => {
  // It was redacted as it was read.
  const { authority, summary } = diagnose(error, text => text);
  return authority === 'none' || authority === 'unknown' ? undefined : summary;
});

const plainText = memoize(error => withoutPasswords(normalise(error)));

/** A known defect's error is misleading, so it gets no diagnosis. */
function diagnosisOf(
  { instance, error }: Evidence,
  causes: readonly Cause[],
): Pick<FindingDetail, 'diagnosis' | 'causeId' | 'actor' | 'action'> {
  if (!error || instance.observedDefects.length > 0) return {};
  const cause = matchCause(plainText(error), causes)?.cause;
  if (!cause) return { diagnosis: summariseDenial(error) };
  const { id, summary, actor, action } = cause;
  return { diagnosis: summary, causeId: id, actor, action };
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
