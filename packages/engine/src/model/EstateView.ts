import {
  nextStep,
  type SourceError,
} from 'backstage-plugin-api-readiness-common/internal';
import { compositeOf, original, type Composition } from './definitions';
import { guessPlural, kindKey, type GroupKind } from './kinds';
import type {
  KindReading,
  Observation,
  Observed,
  ObservedOf,
  Reference,
  Resource,
} from './observation';

/** Uses `join`, because a template string keeps each of its parts in memory, and an estate has many keys. */
export const objectKey = (
  ref: Partial<Reference> & Pick<Reference, 'kind'>,
): string => [ref.kind, ref.group, ref.namespace, ref.name].join('/');

const NOT_READ: Record<Observation['source'], SourceError> = {
  snapshot: {
    message: 'The snapshot was taken without this kind.',
    ...nextStep('Platform team', 'take the snapshot again, with --repo.'),
  },
  live: {
    message: 'This kind is still being read for the first time.',
    ...nextStep('No action yet', 'wait for it to be read.'),
  },
};

/** The few items that describe an estate's setup, such as definitions, packages and RBAC. */
type SetupType = Exclude<
  Observed['type'],
  'resource' | 'warning' | 'pod-fault'
>;

/** Answers questions about an observation, whose items are added to it one by one. */
export class EstateView {
  readonly #kinds: Map<string, KindReading>;
  readonly #setup = new Map<string, Set<Observed>>();
  readonly #resources = new Map<string, Resource>();
  readonly #resourcesByKind = new Map<string, Set<Resource>>();
  readonly #resourcesByParent = new Map<string, Set<Resource>>();
  readonly #deleting = new Set<Resource>();
  readonly #warnings = new Map<string, Set<ObservedOf<'warning'>>>();
  readonly #podFaults = new Map<string, Set<ObservedOf<'pod-fault'>>>();
  /** Values derived from the setup items. Cleared when one of those changes. */
  readonly #derived = new Map<string, unknown>();

  constructor(public observation: Omit<Observation, 'items'>) {
    this.#kinds = new Map(observation.kinds.map(kind => [kindKey(kind), kind]));
  }

  static of(observation: Observation): EstateView {
    const view = new EstateView(observation);
    for (const item of observation.items) view.add(item);
    return view;
  }

  add(item: Observed): void {
    if (item.type === 'resource') {
      const key = objectKey(item);
      if (this.#resources.has(key)) this.remove(item);
      this.#resources.set(key, item);
      addTo(this.#resourcesByKind, kindKey(item), item);
      if (item.parent) addTo(this.#resourcesByParent, item.parent, item);
      if (item.deletion) this.#deleting.add(item);
      return;
    }
    this.remove(item);
    if (item.type === 'warning') {
      addTo(this.#warnings, objectKey(item.about), item);
    } else if (item.type === 'pod-fault') {
      addTo(this.#podFaults, objectKey(item.about), item);
    } else {
      addTo(this.#setup, item.type, item);
    }
  }

  remove(item: Observed): void {
    if (item.type === 'resource') {
      const key = objectKey(item);
      const known = this.#resources.get(key);
      if (known) this.#deleting.delete(known);
      if (known && this.#resources.delete(key))
        this.#resourcesByKind.get(kindKey(item))?.delete(known);
      if (known?.parent)
        removeFrom(this.#resourcesByParent, known.parent, known);
    } else if (item.type === 'warning') {
      removeFrom(this.#warnings, objectKey(item.about), item);
    } else if (item.type === 'pod-fault') {
      removeFrom(this.#podFaults, objectKey(item.about), item);
    } else {
      this.#setup.get(item.type)?.delete(item);
      if (this.#derived.size > 0) this.#derived.clear();
    }
  }

  all<T extends SetupType>(type: T): ObservedOf<T>[] {
    return this.#derive(
      type,
      () => [...(this.#setup.get(type) ?? [])] as ObservedOf<T>[],
    );
  }

  kind(kind: GroupKind): KindReading | undefined {
    return this.#kinds.get(kindKey(kind));
  }

  /** Why the objects of a kind are unknown. Undefined if they were read. */
  errorOf(kind: GroupKind): SourceError | undefined {
    const reading = this.kind(kind);
    return reading || this.observation.isComplete
      ? reading?.error
      : NOT_READ[this.observation.source];
  }

  resource(key: string): Resource | undefined {
    return this.#resources.get(key);
  }

  resourcesOf(kind: GroupKind): ReadonlySet<Resource> {
    return this.#resourcesByKind.get(kindKey(kind)) ?? new Set();
  }

  /** The objects that name this one as their parent. */
  resourcesUnder({ uid = '' }: Resource): ReadonlySet<Resource> {
    return this.#resourcesByParent.get(uid) ?? new Set();
  }

  get deleting(): ReadonlySet<Resource> {
    return this.#deleting;
  }

  /** A reference without a namespace means the parent's, or none if the kind has none. */
  resolve(ref: Reference, parent: Resource): Resource | undefined {
    const { group, kind, namespace = parent.namespace, name } = ref;
    return (
      this.#resources.get(objectKey({ group, kind, namespace, name })) ??
      this.#resources.get(objectKey({ group, kind, name }))
    );
  }

  definitionOf(kind: GroupKind): ObservedOf<'definition'> | undefined {
    const matches = this.#derive('definitions', () =>
      Map.groupBy(this.all('definition'), ({ definition }) =>
        kindKey(definition),
      ),
    ).get(kindKey(kind));
    return original(matches ?? [], ({ definition }) => definition.type);
  }

  /** Whether objects of this kind compose others: a claim, a composite or a kro instance. */
  isComposite(kind: GroupKind): boolean {
    return this.#derive(
      'composites',
      () =>
        new Set(
          this.all('definition').flatMap(({ definition }) =>
            definition.selection || definition.childKinds
              ? [definition, compositeOf(definition)].map(kindKey)
              : [],
          ),
        ),
    ).has(kindKey(kind));
  }

  compositionsOf(api: GroupKind & { compositeKind?: string }): Composition[] {
    return (
      this.#derive('compositions', () =>
        Map.groupBy(this.all('composition'), ({ composite }) =>
          kindKey(composite),
        ),
      ).get(kindKey(compositeOf(api))) ?? []
    );
  }

  /** The schemas of the CRD that a framework derived from this API's definition. */
  crdSchemasOf({ id }: { id: string }): ObservedOf<'crd'>['schemas'] {
    return this.#derive(
      'crd schemas',
      () =>
        new Map(
          this.all('crd').flatMap(({ name, schemas }) =>
            schemas ? [[name, schemas] as const] : [],
          ),
        ),
    ).get(id);
  }

  /** Newest first. Matched by uid, so that a deleted object of the same name does not count. */
  warningsOf(resource: Resource): ObservedOf<'warning'>[] {
    return [...(this.#warnings.get(objectKey(resource)) ?? [])]
      .filter(
        ({ about }) =>
          !about.uid || !resource.uid || about.uid === resource.uid,
      )
      .sort(
        (a, b) =>
          (b.at ?? '').localeCompare(a.at ?? '') ||
          a.message.localeCompare(b.message),
      );
  }

  /** The fault of a workload's newest faulty Pod. Older Pods may be of a template that has been replaced. */
  podFaultOf(workload: Reference): ObservedOf<'pod-fault'> | undefined {
    return [...(this.#podFaults.get(objectKey(workload)) ?? [])].sort(
      (a, b) =>
        (b.createdAt ?? '').localeCompare(a.createdAt ?? '') ||
        (a.message ?? '').localeCompare(b.message ?? ''),
    )[0];
  }

  pluralOf(kind: GroupKind): string {
    return this.kind(kind)?.plural ?? guessPlural(kind.kind);
  }

  /** The package whose revision installed the kind's CRD. */
  packageOwning(kind: GroupKind): string | undefined {
    const name = `${this.pluralOf(kind)}.${kind.group}`;
    return this.#derive(`owner of ${name}`, () => {
      const owner = this.all('crd').find(crd => crd.name === name)?.owner;
      const revisions = this.all('revision');
      const revision =
        revisions.find(
          r => owner?.name === r.name && owner.kind === `${r.kind}Revision`,
        ) ?? revisions.find(r => r.crds.includes(name));
      return revision?.package;
    });
  }

  #derive<T>(key: string, work: () => T): T {
    if (!this.#derived.has(key)) this.#derived.set(key, work());
    return this.#derived.get(key) as T;
  }
}

function addTo<T>(sets: Map<string, Set<T>>, key: string, item: T): void {
  sets.set(key, (sets.get(key) ?? new Set<T>()).add(item));
}

function removeFrom<T>(sets: Map<string, Set<T>>, key: string, item: T): void {
  sets.get(key)?.delete(item);
  if (!sets.get(key)?.size) sets.delete(key);
}
