import {
  AccessReviewer,
  assessConfirmed,
  Chronicle,
  definitionsIn,
  fingerprint,
  rbacObjectsIn,
  type ApiDefinition,
  type AssessedEstate,
  type AssessOptions,
  type Observation,
  type RbacObject,
} from 'api-readiness-engine';
import type {
  Instance,
  SourceError,
} from 'backstage-plugin-api-readiness-common';
import type { Lease } from '../database/EstateStore';
import type { Stores } from '../database/openStores';
import { isUnwatched } from '../service/ReadinessReader';

/** Writes one estate while a lease is held. It knows what is stored, and so writes only what differs. */
export class EstateWriter {
  /** By id. One without a value is to be removed. */
  readonly #unsaved = new Map<string, Instance | undefined>();

  #access?: { objects?: RbacObject[] };

  private constructor(
    private readonly lease: Lease,
    private readonly stores: Stores,
    private readonly chronicle: Chronicle,
    private definitions: ApiDefinition[],
    private previous: AssessedEstate | undefined,
    private error: SourceError | undefined,
  ) {}

  static async open(
    lease: Lease,
    stores: Stores,
    isLive: boolean,
  ): Promise<EstateWriter> {
    const { estate } = lease;
    const { assessment, error } = await stores.estates.load(estate);
    const previous = assessment && {
      assessment,
      instances: await stores.instances.ofEstate(estate),
    };
    const open = {
      failures: await stores.failures.ongoingOn(estate),
      spans: await stores.history.currentOn(estate),
      proofs: await stores.history.proofs({ estate }),
    };
    const chronicle = new Chronicle(estate, open, assessment?.observedAt);
    if (isLive && assessment && isUnwatched(assessment))
      chronicle.noteOutOfSight(
        'No backend was reading this estate.',
        assessment.observedAt,
      );
    return new EstateWriter(
      lease,
      stores,
      chronicle,
      await stores.estates.loadDefinitions(estate),
      previous,
      error,
    );
  }

  get isUnreadable(): boolean {
    return this.error !== undefined;
  }

  async writeError(error: SourceError): Promise<void> {
    if (fingerprint(error) === fingerprint(this.error)) return;
    this.chronicle.noteOutOfSight(
      `This estate cannot be read. ${error.message}`,
      new Date().toISOString(),
    );
    await this.#save(error);
  }

  async writeDefinitions(observation: Observation): Promise<void> {
    const definitions = definitionsIn(observation, this.definitions);
    const isSame = (definition: ApiDefinition, index: number) =>
      definition === this.definitions[index] ||
      JSON.stringify(definition) === JSON.stringify(this.definitions[index]);
    if (
      definitions.length !== this.definitions.length ||
      !definitions.every(isSame)
    ) {
      await this.stores.estates.saveDefinitions(this.lease, definitions);
    }
    this.definitions = definitions;
  }

  async writeAccess(observation: Observation): Promise<void> {
    const objects = rbacObjectsIn(observation);
    const stored = this.#access?.objects;
    const isSame =
      this.#access &&
      objects?.length === stored?.length &&
      (objects ?? []).every((object, index) => object === stored?.[index]);
    if (!isSame) await this.stores.estates.saveAccess(this.lease, objects);
    this.#access = { objects };
  }

  async writeAssessment(
    seen: Pick<AssessOptions, 'platform' | 'observation' | 'vendor'>,
    reviewer: AccessReviewer | undefined,
  ): Promise<void> {
    const { lease, previous } = this;
    const now = new Date();
    const assessed = await assessConfirmed(
      { ...seen, estate: lease.estate, now, previous },
      reviewer,
    );
    const before = new Map(
      previous?.instances.map(instance => [instance.id, instance]),
    );
    const changed = assessed.instances.filter(
      instance =>
        JSON.stringify(instance) !== JSON.stringify(before.get(instance.id)),
    );
    for (const { id } of assessed.instances) before.delete(id);
    const removed = [...before.values()];

    this.previous = assessed;
    this.chronicle.noteAssessment(
      assessed.assessment,
      { changed, removed },
      seen.platform,
      now,
    );
    for (const { id } of removed) this.#unsaved.set(id, undefined);
    for (const instance of changed) this.#unsaved.set(instance.id, instance);
    await this.#save(undefined);
  }

  async #save(error: SourceError | undefined): Promise<void> {
    const instances = [...this.#unsaved];
    await this.stores.estates.save(this.lease, {
      assessment: this.previous?.assessment,
      error,
      changed: instances.flatMap(([, instance]) => instance ?? []),
      removedIds: instances.flatMap(([id, instance]) => (instance ? [] : id)),
      ...this.chronicle.unsaved,
    });
    this.#unsaved.clear();
    this.chronicle.markSaved();
    this.error = error;
  }
}
