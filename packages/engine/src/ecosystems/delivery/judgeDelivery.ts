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

/** A delivery state, and the GitOps object that causes it. */
type DeliveryStatus = Pick<
  Deliverer,
  'state' | 'message' | 'since' | 'fixedAt'
> & {
  of: Link;
};

const isBroken = (outcome: DeliveryStatus) =>
  isStuck(outcome) && outcome.state !== 'held';

/** Follows sources and dependencies to the object that causes a state. */
class Tracer {
  readonly #outcomes = new Map<Link, DeliveryStatus>();

  constructor(private readonly view: EstateView) {}

  trace(item: DelivererResource, subject?: Link): DeliveryStatus {
    const known = this.#outcomes.get(item);
    if (known) return known;
    const { state, message, since, inSync } = item.deliverer;
    // An Application can be OutOfSync because of another resource, while `subject` is in sync.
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
    // Record the object's own state first, so that a dependency cycle ends here.
    this.#outcomes.set(item, own);
    const outcome = this.#traceUpstream(item, own);
    this.#outcomes.set(item, outcome);
    return outcome;
  }

  #traceUpstream(item: DelivererResource, own: DeliveryStatus): DeliveryStatus {
    if (own.state === 'suspended') return own;
    const { deliverer } = item;
    const source = follow(this.view, deliverer.source);
    const fetched = source && this.trace(source);
    if (fetched && isBroken(fetched)) return fetched;
    if (own.state === 'waiting-on-dependency')
      return this.#traceDependencies(item, own);
    if (own.state !== 'applied') return own;

    const offered = deliverer.mirrorsSource && source?.deliverer.revision;
    if (offered && deliverer.revision && offered !== deliverer.revision)
      return { state: 'under-way', of: item };
    if (deliverer.fixedAt)
      return { state: 'held', fixedAt: deliverer.fixedAt, of: item };
    return fetched && fetched.state !== 'applied' ? fetched : own;
  }

  /** Waiting is normal after each new revision, so it is a fault only if a dependency is missing or broken. */
  #traceDependencies(
    { deliverer: { dependsOn = [] } }: DelivererResource,
    own: DeliveryStatus,
  ) {
    for (const link of dependsOn) {
      const dependency = follow(this.view, link);
      if (!dependency) return { ...own, of: link };
      const outcome = this.trace(dependency);
      // A Ready dependency blocks nothing, even if its source is failing.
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

/** The delivery state of a GitOps object, narrowed to `subject` if one is given. */
export function judgeDelivery(
  view: EstateView,
  item: DelivererResource,
  subject?: Link,
): Delivery {
  const tracer = new Tracer(view);
  let outcome = tracer.trace(item, subject);
  // The change may be to this object's own Helm values or pinned version, so check the GitOps object that applies it.
  if (
    outcome.state === 'held' ||
    (outcome.state === 'applied' && item.deliverer.hasValues)
  ) {
    const parentStates = [outcome.of, item].flatMap(child => {
      const parent = delivererOf(view, child);
      return parent ? tracer.trace(parent, child) : [];
    });
    outcome = parentStates.find(isBroken) ?? outcome;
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

/**
 * The GitOps object that applies a repository path on an estate, and its state. `held` means pinned to a revision,
 * not necessarily behind.
 */
export function deliveryOfPath(
  view: EstateView,
  repositoryUrl: string,
  path: string,
): Delivery | undefined {
  const wanted = repositoryKey(repositoryUrl);
  const item = delivererOfPath(view, key => key === wanted, path);
  return item && judgeDelivery(view, item);
}
