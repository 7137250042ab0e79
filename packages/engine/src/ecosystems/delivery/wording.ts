// Every user can see these texts, so they never quote the GitOps tool's own messages.
import {
  DELIVERY_STATES,
  deliveryObjectName,
  isStuck,
  nextStep,
  type Delivery,
  type NextStep,
  type Party,
} from 'backstage-plugin-api-readiness-common/internal';
import type { Link } from '../../model/deliverers';
import { listOf } from '../../util/strings/phrases';
import { DELIVERY_KINDS, toolOf } from './tools';

/** Such as "Flux Kustomization a/b is suspended". */
export function describeDelivery(delivery: Delivery): string {
  const { tool, state, cause, revision } = delivery;
  const subject = `${tool} ${deliveryObjectName(delivery)}`;
  const stateText =
    state === 'held' ? `held at ${revision}` : DELIVERY_STATES[state];
  if (!cause) return `${subject} is ${stateText}`;
  return state === 'waiting-on-dependency'
    ? `${subject} is ${stateText}, because of ${deliveryObjectName(cause)}`
    : `${subject} relies on ${deliveryObjectName(cause)}, which is ${stateText}`;
}

/** Such as " (flux resume kustomization a)", or nothing. */
export function commandFor(
  { state, cause, ...own }: Delivery,
  subject?: Link,
): string {
  const object = cause ?? own;
  const type = DELIVERY_KINDS.find(({ kind }) => kind === object.kind);
  // A name from a snapshot may be any text, and this will be pasted into a shell.
  const isPlain = [object, subject ?? object].every(
    ({ kind, namespace = '', name }) =>
      /^[a-z0-9][a-z0-9./-]*$/i.test(
        [name, namespace, kind, subject?.group].join('/'),
      ),
  );
  const command =
    type &&
    isPlain &&
    toolOf(type)?.command(state, { ...type, ...object }, subject);
  return command ? ` (${command})` : '';
}

function remedyFor(delivery: Delivery): string {
  const { state, cause, revision } = delivery;
  const name = deliveryObjectName(cause ?? delivery);
  switch (state) {
    case 'suspended':
      return `resume ${name}${commandFor(delivery)}`;
    case 'waiting-for-sync':
      return `sync ${name}${commandFor(delivery)}`;
    case 'waiting-for-confirmation':
      return `review what ${name} would prune, and confirm it${commandFor(delivery)}`;
    case 'waiting-for-version':
      return `raise the version in the chart's Chart.yaml, or set the chart's reconcileStrategy to Revision`;
    case 'overdue':
      return `find out why ${name} has not finished its rollout`;
    case 'held':
      return `move ${name} on from ${revision}`;
    case 'waiting-on-dependency':
      return `get ${cause ? name : `the dependencies of ${name}`} ready`;
    default:
      return `fix the error that ${name} reports`;
  }
}

/**
 * The next step that gets `change` applied. Undefined if the tool has applied everything, as the cause is then
 * elsewhere.
 */
export function deliveryStep(
  delivery: Delivery | undefined,
  team: Party,
  change: string,
): NextStep | undefined {
  if (!delivery || delivery.state === 'applied') return undefined;
  const name = deliveryObjectName(delivery);
  return isStuck(delivery)
    ? nextStep(
        team,
        `${remedyFor(delivery)}, so that ${delivery.cause ? name : 'it'} can apply ${change}.`,
      )
    : nextStep(
        'No action yet',
        `wait for ${name} to apply ${change}. Its rollout is under way${delivery.cause ? `, and waits for ${deliveryObjectName(delivery.cause)}` : ''}.`,
      );
}

export const describeUnseen = (unseen: string[], subject: string): string =>
  `Which tool applies ${subject} is not known, because ${listOf(unseen, 3)} could not be read.`;
