import type {
  Instance,
  InstanceNode,
} from 'backstage-plugin-api-readiness-common/internal';
import { errorPattern, GAP } from '../../util/strings/errorPattern';
import type { Cause } from './moduleCauses';
import { onOneLine } from './normalise';
import { hintOf, recogniseCause } from './recogniseCause';
import { STRUCTURAL_CAUSES } from './structuralCauses';
import type { General, RecognisedCause } from './types';

const MIN_ENDING_LETTERS = 50;
/** Quoted text, and words that are joined by hyphens or underscores. */
const OWN_VALUE = /"[^"\n]{0,256}"|(?<![\w-])[a-z\d]+(?:[_-][a-z\d]+)+/g;

/** Crossplane's prefixes for a provider that could not even read the service. No value of a request is sent by then. */
export const CANNOT_OBSERVE = /^(?:connect|observe) failed: /;

export const MISTAKES: (General & { id: string })[] = [
  {
    id: 'request-value',
    summary: 'A value in the request is refused.',
    action:
      'Correct the value that the error is about, and apply the request again.',
  },
  {
    id: 'request-reference',
    summary: 'An object that the request depends on is missing or not ready.',
    action: 'Create that object, or correct its name in the request.',
  },
];

/** The names that differ from one instance's errors to another's. */
export const ownNamesOf = (
  { name, namespace }: Instance,
  node?: InstanceNode,
): (string | undefined)[] => [name, namespace, node?.name];

/** The last clauses of an error, without ids and names. A wrapped error has its cause at the end. */
export function endingOf(error: string, names: (string | undefined)[]): string {
  const clauses = onOneLine(
    errorPattern(error, names).replaceAll(GAP, '…'),
  ).split(': ');
  let [start, letters] = [clauses.length, 0];
  while (start > 0 && letters < MIN_ENDING_LETTERS)
    letters += clauses[--start].replace(/\P{L}/gu, '').length;
  return clauses.slice(start).join(': ');
}

/** An ending without what it quotes, which is often each request's own name for its database or bucket. */
export function shapeOf(error: string, names: (string | undefined)[]): string {
  return endingOf(errorPattern(error, names).replace(OWN_VALUE, GAP), []);
}

function causeOfMistake({
  field,
  reference,
}: NonNullable<Instance['mistake']>): RecognisedCause {
  const { id, ...general } = MISTAKES[reference ? 1 : 0];
  const named = reference
    ? {
        action: `Create the object that the external reference "${reference}" looks for${field ? `, or correct ${field} in the request` : ''}.`,
      }
    : field && {
        summary: `The value of ${field} in the request is refused.`,
        action: `Correct ${field} in the request.`,
      };
  return {
    id,
    actor: 'requester',
    ...general,
    ...named,
    general,
    key: `${id} ${field} ${reference}`,
    isPerInstance: true,
  };
}

/** The cause that a rule finds in a node's error. Only on the request itself does a condition's reason show whose fault it is. */
export function causeInMessage(
  instance: Instance,
  node: InstanceNode,
  error: string | undefined,
  causes: readonly Cause[],
): RecognisedCause | undefined {
  if (!error) return undefined;
  const text = node.depth === 0 ? `${node.summary}: ${error}` : error;
  const cause = recogniseCause(text, causes, ownNamesOf(instance, node));
  return cause?.isPerApi
    ? { ...cause, key: `${cause.key} ${node.kind}` }
    : cause;
}

function causeInTree(
  instance: Instance,
  node: InstanceNode,
  error: string | undefined,
  known: RecognisedCause | undefined,
): RecognisedCause | undefined {
  const row = STRUCTURAL_CAUSES.find(({ holds }) =>
    holds({ nodes: instance.nodes, node }),
  );
  if (!row || (known && !row.overrulesMessage)) return known;
  const { id, actor, isPerInstance } = row;
  const [summary, action] = [row.summary, row.action].map(text =>
    text.replaceAll('{kind}', () => node.kind),
  );
  const ending = shapeOf(error ?? node.summary, ownNamesOf(instance, node));

  const hint = error && !known ? hintOf(error) : undefined;
  return {
    id,
    actor,
    isPerInstance,
    summary: hint ? `${summary} ${hint.summary}` : summary,
    // A composite's error is mended in its Composition, whatever kind of error it is.
    action: (node.role !== 'composite' && hint?.action) || action,
    general: { summary, action },
    key: JSON.stringify([id, node.group, node.kind, ending]),
  };
}

/** Why a node of an instance fails. The tree gives the cause, and a known message sharpens it. */
export function causeOfNode(
  instance: Instance,
  node: InstanceNode,
  error: string | undefined,
  causes: readonly Cause[],
): RecognisedCause | undefined {
  // A known defect's error is misleading.
  if (instance.observedDefects.length > 0) return undefined;
  const known = causeInMessage(instance, node, error, causes);
  const cause = causeInTree(instance, node, error, known);
  if (instance.mistake && cause?.actor !== 'requester')
    // An image that crashes is not refused, and its log says more than its name.
    return cause?.id === 'container-crashing'
      ? { ...cause, actor: 'requester' }
      : causeOfMistake(instance.mistake);
  return cause &&
    !cause.actor &&
    !cause.isPerInstance &&
    CANNOT_OBSERVE.test(error ?? '')
    ? { ...cause, actor: 'platform' }
    : cause;
}
