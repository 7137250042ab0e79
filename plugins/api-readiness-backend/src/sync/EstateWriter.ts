import {
  assessEstate,
  definitionsIn,
  fingerprint,
  type ApiDefinition,
  type AssessedEstate,
  type Observation,
  type Platform,
} from 'api-readiness-engine';
import type { SourceError } from 'backstage-plugin-api-readiness-common';
import type { Lease } from '../database/EstateStore';
import type { Stores } from '../database/openStores';

/** Writes one estate while a lease is held. It knows what is stored, and so writes only what differs. */
export class EstateWriter {
  private constructor(
    private readonly lease: Lease,
    private readonly stores: Stores,
    private definitions: ApiDefinition[],
    private previous: AssessedEstate | undefined,
    private error: SourceError | undefined,
  ) {}

  static async open(lease: Lease, stores: Stores): Promise<EstateWriter> {
    const { assessment, error } = await stores.estates.load(lease.estate);
    const previous = assessment && {
      assessment,
      instances: await stores.instances.ofEstate(lease.estate),
    };
    return new EstateWriter(
      lease,
      stores,
      await stores.estates.loadDefinitions(lease.estate),
      previous,
      error,
    );
  }

  get isUnreadable(): boolean {
    return this.error !== undefined;
  }

  async writeError(error: SourceError): Promise<void> {
    if (fingerprint(error) !== fingerprint(this.error))
      await this.stores.estates.saveError(this.lease, error);
    this.error = error;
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

  async writeAssessment(
    platform: Platform,
    observation: Observation,
  ): Promise<void> {
    const { lease, previous } = this;
    const assessed = assessEstate({
      estate: lease.estate,
      platform,
      observation,
      now: new Date(),
      previous,
    });
    const stored = new Map(
      previous?.instances.map(instance => [instance.id, instance]),
    );
    const changed = assessed.instances.filter(
      instance =>
        JSON.stringify(instance) !== JSON.stringify(stored.get(instance.id)),
    );
    for (const { id } of assessed.instances) stored.delete(id);
    await this.stores.estates.saveAssessment(
      lease,
      assessed.assessment,
      changed,
      [...stored.keys()],
    );
    this.previous = assessed;
    this.error = undefined;
  }
}
