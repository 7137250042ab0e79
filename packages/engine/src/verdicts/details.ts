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
import type { Cause } from './causes/moduleCauses';
import { recogniseCause } from './causes/recogniseCause';
import type { RecognisedCause } from './causes/types';

const MAX_NAMES = 5;

export interface Evidence {
  instance: Instance;
  summary: string;
  error?: string;
  /** The condition's summary, if the error is on the root object. It helps to recognise the cause. */
  condition?: string;
}

type Diagnosed = Pick<
  FindingDetail,
  'diagnosis' | 'causeId' | 'actor' | 'action'
>;

interface Known extends Pick<Evidence, 'summary' | 'error'> {
  groupKey: string;
  diagnosed?: Diagnosed;
}

// Cached, because all of an API's failing instances are regrouped whenever one of them changes.
const known = new WeakMap<Instance, Known[]>();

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

/** An instance's root cause, with the text that best identifies it. If the condition is generic, that may be a Warning event. */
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

function knownOf(evidence: Evidence): Known {
  const { instance, summary, error } = evidence;
  const all = known.get(instance) ?? [];
  const found = all.find(one => one.summary === summary && one.error === error);
  if (found) return found;
  const added = { summary, error, groupKey: computeGroupKey(evidence) };
  known.set(instance, [...all, added]);
  return added;
}

/** Errors that differ only in a request id, a time or the instance's name are one error. */
function computeGroupKey({ instance, summary, error = '' }: Evidence): string {
  const pattern = errorPattern(error, [instance.name]);
  // Each namespace stays apart, since permission to read details may be given by namespace.
  return JSON.stringify([instance.namespace, summary, pattern]);
}

/** An instance that shows a known defect gets no cause, because the defect's error is misleading. */
export function recognise(
  { instance, error, condition }: Evidence,
  causes: readonly Cause[],
): RecognisedCause | undefined {
  if (!error || instance.observedDefects.length > 0) return undefined;
  return recogniseCause(condition ? `${condition}: ${error}` : error, causes, [
    instance.name,
    instance.namespace,
  ]);
}

function diagnosisOf(evidence: Evidence, causes: readonly Cause[]): Diagnosed {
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

/** Groups evidence, the commonest first. */
export function detailsOf(
  evidence: Evidence[],
  causes: readonly Cause[] = [],
): FindingDetail[] {
  return [...Map.groupBy(evidence, one => knownOf(one).groupKey).values()]
    .sort((a, b) => b.length - a.length)
    .map(group => ({
      summary: group[0].summary,
      error: group[0].error,
      ...(knownOf(group[0]).diagnosed ??= diagnosisOf(group[0], causes)),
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
