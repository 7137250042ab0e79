import type { Instance } from 'backstage-plugin-api-readiness-common';

/** How the instances differ from when this was last asked. @public */
export interface InstanceChanges {
  changed: Instance[];
  removed: Instance[];
  /** How some were for a moment in between, with an error that is gone again. */
  passed: Instance[];
}

/** An estate's judged instances, and which have changed, so that only those are written. */
export class InstanceChangeTracker {
  readonly #instances: Map<string, Instance>;
  /** Each instance that has changed, as it was before. */
  readonly #before = new Map<string, Instance | undefined>();
  #passed: Instance[] = [];
  /** The instances that have changed since any were last kept as passed. */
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

  keepPassed(): void {
    for (const id of this.#recent) {
      const instance = this.#instances.get(id);
      if (instance && instance.state !== 'healthy') this.#passed.push(instance);
    }
    this.#recent.clear();
  }

  takeChanges(): InstanceChanges {
    const passed = this.#passed;
    const lastPassed = new Map(passed.map(instance => [instance.id, instance]));
    const pairs = [...this.#before].map(([id, before]) => ({
      before: before ?? lastPassed.get(id),
      after: this.#instances.get(id),
    }));
    this.#before.clear();
    this.#recent.clear();
    this.#passed = [];
    return {
      changed: pairs.flatMap(({ after }) => after ?? []),
      removed: pairs.flatMap(({ before, after }) => (!after && before) || []),
      passed,
    };
  }
}
