import {
  incidentIdOfInstance,
  reportIncidents,
  yieldToEventLoop,
  type Cause,
} from 'api-readiness-engine';
import type { Instance } from 'backstage-plugin-api-readiness-common';
import { matching, type RowFilter } from '../../state/filter';
import type { Stores } from '../../state/openStores';
import type { ReadinessState } from '../../state/ReadinessReader';

const BATCH = 200;

/** Finds an incident's instances. Their cause is not stored, because it depends on the installed modules' rules. */
export class IncidentInstances {
  constructor(
    private readonly stores: Pick<Stores, 'instances' | 'formerEstates'>,
    private readonly causes: readonly Cause[],
  ) {}

  /** Those that also match `filter` and `name`. An incident that has ended has none. */
  async list(
    id: string,
    { statuses }: ReadinessState,
    filter: RowFilter,
    name?: string,
  ): Promise<Instance[]> {
    const incident = reportIncidents(statuses).find(one => one.id === id);
    if (!incident) return [];
    const { estate, apis } = incident;
    const estateId = await this.stores.formerEstates.idOf(estate);
    const failing = matching({ estate, state: 'failing' }, [
      { column: 'api', values: apis },
      filter,
    ]);
    const found: Instance[] = [];
    let after: string | undefined;
    do {
      const page = await this.stores.instances.page(
        failing,
        BATCH,
        after,
        name,
      );
      found.push(
        ...page.items.filter(
          instance =>
            incidentIdOfInstance(instance, estateId, this.causes) === id,
        ),
      );
      after = page.lastKey;
      await yieldToEventLoop();
    } while (after);
    return found;
  }
}
