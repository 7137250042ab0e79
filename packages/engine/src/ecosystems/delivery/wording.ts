// Anyone may read these, so none quotes the tool's own words.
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
  const said =
    state === 'held' ? `held at ${revision}` : DELIVERY_STATES[state];
  if (!cause) return `${subject} is ${said}`;
  return state === 'waiting-on-dependency'
    ? `${subject} is ${said}, because of ${deliveryObjectName(cause)}`
    : `${subject} relies on ${deliveryObjectName(cause)}, which is ${said}`;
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

/** What gets `cargo` to an estate. Nothing, if the tool reports no work left: the cause is then elsewhere. */
export function deliveryStep(
  delivery: Delivery | undefined,
  team: Party,
  cargo: string,
): NextStep | undefined {
  if (!delivery || delivery.state === 'applied') return undefined;
  const name = deliveryObjectName(delivery);
  return isStuck(delivery)
    ? nextStep(
        team,
        `${remedyFor(delivery)}, so that ${delivery.cause ? name : 'it'} can apply ${cargo}.`,
      )
    : nextStep(
        'No action yet',
        `wait for ${name} to apply ${cargo}. Its rollout is under way.`,
      );
}
