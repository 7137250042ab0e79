import {
  instanceStateSchema,
  type Instance,
  type InstanceCounts,
} from 'backstage-plugin-api-readiness-common/internal';
import type { GroupKind } from '../model/kinds';
import type { Resource } from '../model/observation';

export const byName = (a: Instance, b: Instance) => {
  const [first, second] =
    a.namespace === b.namespace
      ? [a.name, b.name]
      : [a.namespace ?? '', b.namespace ?? ''];
  return Number(first > second) - Number(first < second);
};

/** An edit, or a restart of a controller, unsettles healthy instances for a moment. That must not change a verdict. */
export const isProof = ({ state, isSettling }: Instance): boolean =>
  state === 'healthy' || isSettling === true;

/** What an instance runs. */
export type Choice = Pick<Instance, 'composition' | 'heldAt' | 'hasSelector'>;

/** The instances that run the same Composition and revision: how many, and how many of them are proof. */
export interface Cohort extends Choice {
  size: number;
  proof: number;
}

export const cohortKey = ({
  composition,
  heldAt,
  hasSelector,
}: Choice): string => `${composition} ${heldAt} ${hasSelector}`;

export const isSince = (newest: string | undefined, time: string): boolean =>
  newest !== undefined && newest >= time;

function count(tally: Map<string, number>, key: string, step: number): void {
  const total = (tally.get(key) ?? 0) + step;
  if (total > 0) tally.set(key, total);
  else tally.delete(key);
}

/** One API's instances on one estate. It keeps running totals, so that no check has to walk the healthy instances. */
export class InstanceSet {
  readonly #healthy = new Set<Instance>();
  readonly #vouched = new Set<Instance>();
  readonly #notable = new Set<Instance>();
  readonly #states = new Map<string, number>();
  readonly #kinds = new Map<string, number>();
  readonly #unevaluated = new Map<string, number>();
  readonly #byVersion = new Map<string, Set<Instance>>();
  readonly #cohorts = new Map<string, Cohort>();
  readonly #settling = new Set<Instance>();
  #sorted?: Instance[];
  #newestHealthy?: string;
  size = 0;
  /** The number of instances whose applied version is not known. */
  appliedAtUnknown = 0;

  add(instance: Instance, root: Resource): void {
    this.#count(instance, root, 1);
    if (instance.isSettling) this.#settling.add(instance);
    for (const version of root.appliedAt ?? []) {
      const users = this.#byVersion.get(version) ?? new Set();
      this.#byVersion.set(version, users.add(instance));
    }
    if (instance.state !== 'healthy' || instance.requestDefects.length > 0) {
      this.#notable.add(instance);
      this.#sorted = undefined;
    }
    if (instance.state !== 'healthy') return;
    this.#healthy.add(instance);
    if (instance.nodes.some(node => node.vendor)) this.#vouched.add(instance);
    const { createdAt = '' } = instance;
    if (this.#newestHealthy !== undefined && createdAt > this.#newestHealthy)
      this.#newestHealthy = createdAt;
  }

  remove(instance: Instance, root: Resource): void {
    this.#count(instance, root, -1);
    for (const version of root.appliedAt ?? [])
      this.#byVersion.get(version)?.delete(instance);
    this.#vouched.delete(instance);
    this.#settling.delete(instance);
    if (this.#notable.delete(instance)) this.#sorted = undefined;
    if (
      this.#healthy.delete(instance) &&
      (instance.createdAt ?? '') === this.#newestHealthy
    )
      this.#newestHealthy = undefined;
  }

  /** The instances that are not healthy, or that match a defect's `when`, sorted by name. */
  get notable(): Instance[] {
    return (this.#sorted ??= [...this.#notable].sort(byName));
  }

  get counts(): Required<InstanceCounts> {
    return Object.fromEntries(
      instanceStateSchema.options.map(state => [
        state,
        this.#states.get(state) ?? 0,
      ]),
    ) as Required<InstanceCounts>;
  }

  /** The kinds of Kubernetes object beneath the instances. */
  get composed(): GroupKind[] {
    return [...this.#kinds.keys()].sort().map(key => {
      const [kind, group] = key.split('/');
      return { group, kind };
    });
  }

  /** A healthy instance, preferably one that its vendor confirms. */
  get example(): Instance | undefined {
    const [instance] = this.#vouched.size > 0 ? this.#vouched : this.#healthy;
    return instance;
  }

  /** The instances that are applied at a version, sorted by name. */
  appliedAt(version: string): Instance[] {
    return [...(this.#byVersion.get(version) ?? [])].sort(byName);
  }

  get cohorts(): Cohort[] {
    return [...this.#cohorts.values()].filter(({ size }) => size > 0);
  }

  /** The instances that were healthy until a moment ago. */
  get settling(): ReadonlySet<Instance> {
    return this.#settling;
  }

  /** How many instances have an object of this kind beneath them. */
  countWith({ group, kind }: GroupKind): number {
    return this.#kinds.get(`${kind}/${group}`) ?? 0;
  }

  /** When the newest instance that counts as proof was created. */
  get newestProof(): string | undefined {
    if (this.#newestHealthy === undefined) {
      this.#newestHealthy = '';
      for (const { createdAt = '' } of this.#healthy)
        if (createdAt > this.#newestHealthy) this.#newestHealthy = createdAt;
    }
    let newest = this.#healthy.size > 0 ? this.#newestHealthy : undefined;
    for (const { createdAt = '' } of this.#settling)
      if (newest === undefined || createdAt > newest) newest = createdAt;
    return newest;
  }

  /** Whether an instance that counts as proof was created at or after a time. */
  hasProofSince(time: string): boolean {
    return isSince(this.newestProof, time);
  }

  /** Whether a defect's `when` rule failed on any request. */
  couldNotEvaluate(defect: string): boolean {
    return this.#unevaluated.has(defect);
  }

  #count(instance: Instance, root: Resource, step: number): void {
    const { state, nodes, composition, heldAt, hasSelector } = instance;
    const key = cohortKey(instance);
    const cohort = this.#cohorts.get(key) ?? {
      composition,
      heldAt,
      hasSelector,
      size: 0,
      proof: 0,
    };
    this.#cohorts.set(key, cohort);
    cohort.size += step;
    if (isProof(instance)) cohort.proof += step;
    this.size += step;
    if (!root.appliedAt) this.appliedAtUnknown += step;
    count(this.#states, state, step);
    const kinds = new Set<string>();
    for (const { depth, group, kind } of nodes)
      if (depth > 0 && group !== undefined) kinds.add(`${kind}/${group}`);
    for (const kind of kinds) count(this.#kinds, kind, step);
    for (const defect of root.unevaluated ?? [])
      count(this.#unevaluated, defect, step);
  }
}
