import {
  isStuck,
  type Delivery,
} from 'backstage-plugin-api-readiness-common/internal';
import { objectKey } from '../../model/EstateView';
import type { Deliverer, Link } from '../../model/deliverers';
import type { Deliverers } from './Deliverers';
import type { DelivererResource } from './hubs';
import { toolOf } from './tools';

/** A rollout that takes longer than this is `overdue`. */
export const ROLLOUT_LIMIT = 30 * 60_000;

/** Times the rollouts of one estate. */
export class DeliveryClock {
  /** When the next rollout that has been timed becomes overdue. */
  dueAt = Infinity;

  /** @param firstSeen - Outlives the clock. It times a rollout whose start nothing records. */
  constructor(
    public now: number,
    private readonly firstSeen = new WeakMap<Deliverer, number>(),
  ) {}

  isOverdue({ deliverer, asOf }: DelivererResource, since?: string): boolean {
    const now = asOf ? Math.min(Date.parse(asOf), this.now) : this.now;
    if (!this.firstSeen.has(deliverer)) this.firstSeen.set(deliverer, now);
    const start = since ? Date.parse(since) : this.firstSeen.get(deliverer);
    const dueAt = (start ?? now) + ROLLOUT_LIMIT;
    if (dueAt > this.now) this.dueAt = Math.min(this.dueAt, dueAt);
    return dueAt <= now;
  }
}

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

  constructor(private readonly deliverers: Deliverers) {}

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
    const source = this.deliverers.follow(item, deliverer.source);
    const fetched = source && this.trace(source);
    if (fetched && isBroken(fetched)) return fetched;
    if (own.state === 'waiting-on-dependency')
      return this.#traceDependencies(item, own);
    if (own.state === 'waiting-for-sync') return this.#traceTurn(item, own);
    if (own.state !== 'applied') return own;

    const { builtAt } = source?.deliverer ?? {};
    if (
      deliverer.needsNewVersion &&
      Date.parse(builtAt ?? '') > Date.parse(deliverer.builtAt ?? '')
    )
      return { state: 'waiting-for-version', since: builtAt, of: item };

    const offered = deliverer.mirrorsSource && source?.deliverer.revision;
    if (offered && deliverer.revision && offered !== deliverer.revision)
      return { state: 'under-way', since: builtAt, of: item };
    if (deliverer.fixedAt)
      return { state: 'held', fixedAt: deliverer.fixedAt, of: item };
    return fetched && fetched.state !== 'applied' ? fetched : own;
  }

  /** A sync by hand would skip a staged rollout, so an object that waits its turn is not stuck. */
  #traceTurn(item: DelivererResource, own: DeliveryStatus): DeliveryStatus {
    const { generator: link, isRolledOut } = item.deliverer;
    if (!link) return own;
    const generator = this.deliverers.follow(item, link);
    if (!generator) return isRolledOut ? { state: 'under-way', of: link } : own;
    const turn = generator.deliverer.turns?.find(
      ({ name }) => name === item.name,
    );
    if (!turn) return own;
    const earlier = turn.after
      ? this.deliverers.follow(item, { ...item, name: turn.after })
      : undefined;
    const outcome = earlier && this.trace(earlier);
    return outcome && isBroken(outcome)
      ? { ...outcome, state: 'waiting-on-dependency' }
      : { state: 'under-way', since: turn.since, of: earlier ?? link };
  }

  /** Waiting is normal after each new revision, so it is a fault only if a dependency is missing or broken. */
  #traceDependencies(
    item: DelivererResource,
    own: DeliveryStatus,
  ): DeliveryStatus {
    const { dependsOn = [] } = item.deliverer;
    const starts: string[] = [];
    for (const link of dependsOn) {
      const dependency = this.deliverers.follow(item, link);
      if (!dependency) return { ...own, of: link };
      const outcome = this.trace(dependency);
      // A Ready dependency blocks nothing, even if its source is failing.
      if (dependency.deliverer.state !== 'applied' && isBroken(outcome))
        return {
          ...own,
          message: outcome.message ?? own.message,
          of: outcome.of,
        };
      if (outcome.since) starts.push(outcome.since);
    }
    return dependsOn.length > 0
      ? { ...own, state: 'under-way', since: starts.sort().at(-1) }
      : own;
  }
}

/** The merge may raise the chart's version, and Flux has not fetched it yet. */
export const predatesMerge = (
  { state, since = '' }: Pick<Delivery, 'state' | 'since'>,
  mergedAt = '',
): boolean =>
  state === 'waiting-for-version' && Date.parse(since) < Date.parse(mergedAt);

const nameOf = ({ kind, namespace, name }: Link) => ({ kind, namespace, name });

/**
 * The delivery state of a GitOps object, narrowed to `subject` if one is given. `held` means pinned to a revision, not
 * necessarily behind.
 */
export function judgeDelivery(
  deliverers: Deliverers,
  item: DelivererResource,
  clock: DeliveryClock,
  subject?: Link & { mergedAt?: string },
): Delivery {
  const tracer = new Tracer(deliverers);
  let outcome = tracer.trace(item, subject);
  // The change may be to this object's own Helm values or pinned version, so check the GitOps object that applies it.
  if (
    outcome.state === 'held' ||
    outcome.state === 'waiting-for-version' ||
    (outcome.state === 'applied' && item.deliverer.hasValues)
  ) {
    const parentStates = [outcome.of, item].flatMap(child => {
      const parent = deliverers.of(child);
      return parent ? tracer.trace(parent, child) : [];
    });
    outcome = parentStates.find(isBroken) ?? outcome;
  }
  if (predatesMerge(outcome, subject?.mergedAt))
    outcome = { state: 'under-way', of: item };
  const { state, message, since, fixedAt, of } = outcome;
  const isOverdue =
    state === 'under-way' && clock.isOverdue(item, since ?? subject?.mergedAt);
  return {
    tool: toolOf(item)?.name ?? '',
    ...nameOf(item),
    hub: item.hub,
    state: isOverdue ? 'overdue' : state,
    cause: of === item ? undefined : nameOf(of),
    message,
    since,
    revision: fixedAt ?? item.deliverer.revision,
  };
}
