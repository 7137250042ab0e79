import { createHash, hash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import {
  profileOf,
  reportApi,
  type Platform,
  type PlatformApi,
} from 'api-readiness-engine';
import type {
  Inventory,
  InventoryApi,
  InventoryQuery,
  Page,
} from 'backstage-plugin-api-readiness-common/internal';
import type { ReadinessReader } from '../../state/ReadinessReader';
import { mapPage, pageOf } from '../paging';

function entryOf(
  api: PlatformApi,
  platform: Platform,
  include: InventoryQuery['include'],
): InventoryApi {
  const {
    id,
    kind,
    label,
    group,
    version,
    type,
    owner,
    location,
    packages,
    decisions,
  } = reportApi(api, platform, []);
  return {
    id,
    kind,
    label,
    group,
    version,
    type,
    ...profileOf(api),
    owner,
    location,
    packages,
    decisions,
    schema: include === 'schema' ? api.definition?.schema : undefined,
  };
}

async function digestOf(platform: Platform): Promise<string> {
  const digest = createHash('sha256');
  for (const api of platform.apis) {
    digest.update(JSON.stringify(entryOf(api, platform, 'schema')));
    // Hundreds of schemas at once would hold up requests.
    await setImmediate();
  }
  return digest.digest('hex');
}

/** What the catalog and search need. It changes with Git and the definitions, and not with each verdict. */
export class InventoryService {
  readonly #digests = new WeakMap<Platform, Promise<string>>();

  constructor(
    private readonly reader: Pick<ReadinessReader, 'state' | 'platform'>,
  ) {}

  async get(): Promise<Inventory> {
    const { platform, readAt, statuses } = await this.reader.state();
    const apis = this.#digests.get(platform) ?? digestOf(platform);
    this.#digests.set(platform, apis);
    const rest = {
      isComplete:
        platform.repositories.every(
          ({ name, register }) => readAt.get(name) && register !== 'broken',
        ) && statuses.every(({ assessment }) => assessment?.observedAt),
      estates: statuses.map(({ name, requestsGoTo }) => ({
        name,
        requestsGoTo,
      })),
    };
    return {
      digest: hash('sha256', JSON.stringify([await apis, rest])),
      ...rest,
    };
  }

  async listApis(query: InventoryQuery): Promise<Page<InventoryApi>> {
    const platform = await this.reader.platform();
    const listed = platform.apis.filter(
      ({ settings }) => !(settings.internal && query.internal === 'hide'),
    );
    return mapPage(
      pageOf(listed, ({ id }) => id, query),
      api => entryOf(api, platform, query.include),
    );
  }
}
