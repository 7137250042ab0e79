import type { Instance } from 'backstage-plugin-api-readiness-common/internal';
import type { ApiDefinition } from '../model/definitions';
import type { EstateView } from '../model/EstateView';
import { isProof, type InstanceSet } from './InstanceSet';

/** Tells the instances that run what a new request would get from those that are held at an older CompositionRevision. */
export class Revisions {
  /** The healthy instances that are held at an older revision. They prove nothing. */
  readonly outdatedHealthy: number;
  /** The healthy instances that run what a new request would get. */
  readonly provenBy: number;
  /** The revisions that instances are held at, and that a later one has replaced. Each with the latest, in words. */
  readonly #outdated = new Map<string, string>();

  constructor(
    definition: ApiDefinition | undefined,
    instances: InstanceSet,
    view: EstateView,
  ) {
    const all = definition?.selection?.hasRevisionSelector
      ? []
      : view.all('composition-revision');
    let outdatedHealthy = 0;
    for (const [name, members] of instances.held) {
      const held = all.find(revision => revision.name === name);
      const latest = Math.max(
        ...all
          .filter(({ composition }) => composition === held?.composition)
          .map(({ number }) => number),
      );
      if (!held || held.number === latest || members.size === 0) continue;
      this.#outdated.set(
        name,
        `revision ${latest} of the Composition ${held.composition}`,
      );
      outdatedHealthy += [...members].filter(isProof).length;
    }
    this.outdatedHealthy = outdatedHealthy;
    this.provenBy =
      instances.counts.healthy + instances.settling.size - outdatedHealthy;
  }

  /** What a new request would get, in words. Empty unless some instance is held at an older revision. */
  get latest(): string[] {
    return [...new Set(this.#outdated.values())].sort();
  }

  isCurrent({ heldAt }: Instance): boolean {
    return heldAt === undefined || !this.#outdated.has(heldAt);
  }
}
