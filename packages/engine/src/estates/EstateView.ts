import type { SourceError } from 'backstage-plugin-api-readiness-common';
import { compositeOf, type Composition } from '../platform/definitions';
import {
  guessPlural,
  isSameKind,
  kindKey,
  type GroupKind,
} from '../platform/kinds';
import type {
  KindReading,
  Observation,
  Observed,
  ObservedOf,
  Reference,
  Resource,
} from './observation';

export const objectKey = (ref: Reference): string =>
  `${kindKey(ref)}/${ref.namespace ?? ''}/${ref.name ?? ''}`;

const NOT_IN_SNAPSHOT: SourceError = {
  message: 'The snapshot was taken without it.',
  next: 'Platform team: take the snapshot again, with --repo.',
};

/** Answers questions about an observation. */
export class EstateView {
  readonly #byType: Map<string, Observed[]>;
  readonly #kinds: Map<string, KindReading>;
  readonly #resources: Map<string, Resource>;
  readonly #resourcesByKind: Map<string, Resource[]>;
  readonly #warnings: Map<string, ObservedOf<'warning'>[]>;

  constructor(readonly observation: Observation) {
    this.#byType = Map.groupBy(observation.items, item => item.type);
    this.#kinds = new Map(observation.kinds.map(kind => [kindKey(kind), kind]));
    this.#resources = new Map(
      this.all('resource').map(resource => [objectKey(resource), resource]),
    );
    this.#resourcesByKind = Map.groupBy(this.#resources.values(), kindKey);
    this.#warnings = Map.groupBy(this.all('warning'), warning =>
      objectKey(warning.about),
    );
  }

  all<T extends Observed['type']>(type: T): ObservedOf<T>[] {
    return (this.#byType.get(type) ?? []) as ObservedOf<T>[];
  }

  kind(kind: GroupKind): KindReading | undefined {
    return this.#kinds.get(kindKey(kind));
  }

  /** Why the objects of a kind are not known, if they are not. */
  errorOf(kind: GroupKind): SourceError | undefined {
    const reading = this.kind(kind);
    return reading || this.observation.isComplete
      ? reading?.error
      : NOT_IN_SNAPSHOT;
  }

  resourcesOf(kind: GroupKind): Resource[] {
    return this.#resourcesByKind.get(kindKey(kind)) ?? [];
  }

  /** A reference without a namespace means the parent's, or none if the kind has none. */
  resolve(ref: Reference, parent: Resource): Resource | undefined {
    return (
      this.#resources.get(
        objectKey({ ...ref, namespace: ref.namespace ?? parent.namespace }),
      ) ?? this.#resources.get(objectKey({ ...ref, namespace: undefined }))
    );
  }

  definitionOf(kind: GroupKind): ObservedOf<'definition'> | undefined {
    const matches = this.all('definition').filter(({ definition }) =>
      isSameKind(definition, kind),
    );
    return (
      matches.find(({ definition }) => definition.type === 'xrd') ?? matches[0]
    );
  }

  compositionsOf(api: GroupKind & { compositeKind?: string }): Composition[] {
    return this.all('composition').filter(({ composite }) =>
      isSameKind(composite, compositeOf(api)),
    );
  }

  /** Newest first. A namesake that was deleted has another uid. */
  warningsOf(resource: Resource): ObservedOf<'warning'>[] {
    return (this.#warnings.get(objectKey(resource)) ?? [])
      .filter(
        ({ about }) =>
          !about.uid || !resource.uid || about.uid === resource.uid,
      )
      .sort((a, b) => (b.at ?? '').localeCompare(a.at ?? ''));
  }

  pluralOf(kind: GroupKind): string {
    return this.kind(kind)?.plural ?? guessPlural(kind.kind);
  }

  /** The package whose revision brought the kind's CRD. */
  packageOwning(kind: GroupKind): string | undefined {
    const name = `${this.pluralOf(kind)}.${kind.group}`;
    const owner = this.all('crd').find(crd => crd.name === name)?.owner;
    const revisions = this.all('revision');
    const revision =
      revisions.find(
        r => owner?.name === r.name && owner.kind === `${r.kind}Revision`,
      ) ?? revisions.find(r => r.crds.includes(name));
    return revision?.package;
  }
}
