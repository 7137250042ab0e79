import { readinessOn } from 'api-readiness-engine';
import type { FormAids } from 'backstage-plugin-api-readiness-common';
import type { Access } from '../../permissions/Access';
import type { Teams } from '../../permissions/Teams';
import type { Stores } from '../../state/openStores';
import type { ReadinessReader } from '../../state/ReadinessReader';
import { findApi, findEstate, type EstatesAndRedactor } from '../lookup';

/** A group's name may hold characters that a namespace's cannot. */
const NAMESPACE = /^[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?$/;

const MIN_SAMPLES = 3;

/** What helps to fill in a form, and does not come from the schema. */
export class FormAidService {
  constructor(
    private readonly reader: ReadinessReader,
    private readonly stores: Pick<Stores, 'instances'>,
    private readonly teams: Teams,
    private readonly settings: EstatesAndRedactor,
  ) {}

  async get(id: string, estateName: string, access: Access): Promise<FormAids> {
    const { name: estate } = findEstate(this.settings, estateName);
    const { platform, statuses } = await this.reader.state();
    const { owner } = findApi(platform, id).settings;
    const ownership = await this.teams.ownership();
    const own = ownership
      .namespacesOf(estate, access.ownershipRefs ?? [])
      .filter(
        namespace =>
          NAMESPACE.test(namespace) &&
          access.mayCreateInOwn({ estate, api: id, owner, namespace }),
      );
    const used = await this.stores.instances.namespacesAmong(estate, own);
    // A namespace that is only named after a group may not exist, so it is offered only once it has an instance.
    const known = own.filter(
      namespace =>
        used.includes(namespace) || ownership.namedTeam({ estate, namespace }),
    );
    const status = statuses.find(({ name }) => name === estate);
    const times = status && readinessOn(status, id).record?.timeToReady;
    return {
      namespaces: known.sort(),
      usualTime:
        times && times.samples >= MIN_SAMPLES
          ? { seconds: times.p50, samples: times.samples }
          : undefined,
    };
  }
}
