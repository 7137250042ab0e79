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

function commandFor({ state, cause, ...own }: Delivery): string {
  const object = cause ?? own;
  const type = DELIVERY_KINDS.find(({ kind }) => kind === object.kind);
  // A name from a snapshot may be any text, and this will be pasted into a shell.
  const isPlain = /^[a-z0-9][a-z0-9./-]*$/.test(
    `${object.name}/${object.namespace ?? ''}`,
  );
  const command =
    type && isPlain && toolOf(type)?.command(state, { ...type, ...object });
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
        `wait for ${name} to apply ${change}. Its rollout is under way.`,
      );
}
