import {
  isStuck,
  type Delivery,
} from 'backstage-plugin-api-readiness-common/internal';
import { objectKey, type EstateView } from '../../model/EstateView';
import type { Deliverer, Link } from '../../model/deliverers';
import {
  delivererOf,
  delivererOfPath,
  follow,
  type DelivererResource,
} from './findDeliverer';
import { repositoryKey } from './origins';
import { toolOf } from './tools';

/** A state, and the object that it is of. */
type DeliveryStatus = Pick<
  Deliverer,
  'state' | 'message' | 'since' | 'fixedAt'
> & {
  of: Link;
};

const isBroken = (outcome: DeliveryStatus) =>
  isStuck(outcome) && outcome.state !== 'held';

/** Follows sources and dependencies to where a state comes from. */
class Tracer {
  readonly #outcomes = new Map<Link, DeliveryStatus>();

  constructor(private readonly view: EstateView) {}

  trace(item: DelivererResource, subject?: Link): DeliveryStatus {
    const known = this.#outcomes.get(item);
    if (known) return known;
    const { state, message, since, inSync } = item.deliverer;
    // What waits for a sync may be some other object of its.
    const isDone =
      state === 'waiting-for-sync' &&
      subject &&
      inSync?.includes(objectKey(subject));
    const own: DeliveryStatus = {
      state: isDone ? 'applied' : state,
      message,
      since,
      of: item,
    };
    // Its own state answers a cycle that comes back to it.
    this.#outcomes.set(item, own);
    const outcome = this.#behind(item, own);
    this.#outcomes.set(item, outcome);
    return outcome;
  }

  #behind(item: DelivererResource, own: DeliveryStatus): DeliveryStatus {
    if (own.state === 'suspended') return own;
    const { deliverer } = item;
    const source = follow(this.view, deliverer.source);
    const fetched = source && this.trace(source);
    if (fetched && isBroken(fetched)) return fetched;
    if (own.state === 'waiting-on-dependency') return this.#wait(item, own);
    if (own.state !== 'applied') return own;

    const offered = deliverer.mirrorsSource && source?.deliverer.revision;
    if (offered && deliverer.revision && offered !== deliverer.revision)
      return { state: 'under-way', of: item };
    if (deliverer.fixedAt)
      return { state: 'held', fixedAt: deliverer.fixedAt, of: item };
    return fetched && fetched.state !== 'applied' ? fetched : own;
  }

  /** Each new revision makes an object wait for its dependencies, so waiting alone is no fault. */
  #wait(
    { deliverer: { dependsOn = [] } }: DelivererResource,
    own: DeliveryStatus,
  ) {
    for (const link of dependsOn) {
      const dependency = follow(this.view, link);
      if (!dependency) return { ...own, of: link };
      const outcome = this.trace(dependency);
      // One that is Ready holds nothing up, whatever its source is doing.
      if (dependency.deliverer.state !== 'applied' && isBroken(outcome))
        return {
          ...own,
          message: outcome.message ?? own.message,
          of: outcome.of,
        };
    }
    return dependsOn.length > 0 ? { ...own, state: 'under-way' as const } : own;
  }
}

const nameOf = ({ kind, namespace, name }: Link) => ({ kind, namespace, name });

/** How a GitOps object is getting on, with `subject` if one is given. */
export function judgeDelivery(
  view: EstateView,
  item: DelivererResource,
  subject?: Link,
): Delivery {
  const tracer = new Tracer(view);
  let outcome = tracer.trace(item, subject);
  // The change may be to the values or the version in this object, which another one applies.
  if (
    outcome.state === 'held' ||
    (outcome.state === 'applied' && item.deliverer.hasValues)
  ) {
    const above = [outcome.of, item].flatMap(child => {
      const parent = delivererOf(view, child);
      return parent ? tracer.trace(parent, child) : [];
    });
    outcome = above.find(isBroken) ?? outcome;
  }
  const { state, message, since, fixedAt, of } = outcome;
  return {
    tool: toolOf(item)?.name ?? '',
    ...nameOf(item),
    state,
    cause: of === item ? undefined : nameOf(of),
    message,
    since,
    revision: fixedAt ?? item.deliverer.revision,
  };
}

/** What applies a path of a repository on an estate, and its state. `held` says that it is fixed, and not that it is behind. */
export function deliveryOfPath(
  view: EstateView,
  repositoryUrl: string,
  path: string,
): Delivery | undefined {
  const wanted = repositoryKey(repositoryUrl);
  const item = delivererOfPath(view, key => key === wanted, path);
  return item && judgeDelivery(view, item);
}
