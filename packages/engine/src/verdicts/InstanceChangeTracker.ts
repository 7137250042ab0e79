import type { Instance } from 'backstage-plugin-api-readiness-common';

/** The changes since the last call of `takeChanges`. @public */
export interface InstanceChanges {
  changed: Instance[];
  removed: Instance[];
  /** Instances as they were while they had an error that has since cleared. */
  transientFailures: Instance[];
}

/** An estate's judged instances, and which have changed, so that only those are written. */
export class InstanceChangeTracker {
  readonly #instances: Map<string, Instance>;
  /** Each instance that has changed, as it was before. */
  readonly #before = new Map<string, Instance | undefined>();
  #transientFailures: Instance[] = [];
  /** The instances that have changed since transient failures were last kept. */
  readonly #recent = new Set<string>();

  constructor(instances: Instance[]) {
    this.#instances = new Map(
      instances.map(instance => [instance.id, instance]),
    );
  }

  get current(): ReadonlyMap<string, Instance> {
    return this.#instances;
  }

  set(id: string, instance: Instance | undefined): void {
    const known = this.#instances.get(id);
    const differs =
      !known || JSON.stringify(known) !== JSON.stringify(instance);
    if (differs && !this.#before.has(id)) this.#before.set(id, known);
    if (differs) this.#recent.add(id);
    if (instance) this.#instances.set(id, instance);
    else this.#instances.delete(id);
  }

  keepTransientFailures(): void {
    for (const id of this.#recent) {
      const instance = this.#instances.get(id);
      if (instance && instance.state !== 'healthy')
        this.#transientFailures.push(instance);
    }
    this.#recent.clear();
  }

  takeChanges(): InstanceChanges {
    const transientFailures = this.#transientFailures;
    const lastTransient = new Map(
      transientFailures.map(instance => [instance.id, instance]),
    );
    const pairs = [...this.#before].map(([id, before]) => ({
      before: before ?? lastTransient.get(id),
      after: this.#instances.get(id),
    }));
    this.#before.clear();
    this.#recent.clear();
    this.#transientFailures = [];
    return {
      changed: pairs.flatMap(({ after }) => after ?? []),
      removed: pairs.flatMap(({ before, after }) => (!after && before) || []),
      transientFailures,
    };
  }
}
