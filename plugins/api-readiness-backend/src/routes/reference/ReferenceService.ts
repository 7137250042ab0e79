import { NotFoundError } from '@backstage/errors';
import {
  at,
  buildReference,
  isSameKind,
  parseRequests,
  type StoredExample,
} from 'api-readiness-engine';
import type { ApiReference } from 'backstage-plugin-api-readiness-common/internal';
import type { InstanceStore } from '../../state/InstanceStore';
import type { ReadinessReader } from '../../state/ReadinessReader';
import { findApi, findEstate, type EstatesAndRedactor } from '../lookup';

/** An API's fields and examples. */
export class ReferenceService {
  constructor(
    private readonly reader: ReadinessReader,
    private readonly instances: InstanceStore,
    private readonly settings: EstatesAndRedactor,
  ) {}

  async get(id: string, estate?: string): Promise<ApiReference> {
    if (estate) findEstate(this.settings, estate);
    const { platform, statuses, now } = await this.reader.state();
    const api = findApi(platform, id);
    const examples: StoredExample[] = [];
    for (const example of platform.examples ?? [])
      if (isSameKind(example, api) && !(await this.#isLive(example, id)))
        examples.push(example);
    const reference = buildReference(api, {
      platform,
      redact: this.settings.redact,
      now: new Date(now),
      estates: await Promise.all(
        statuses.map(async status => ({
          estate: status,
          definitions: await this.reader.definitions(status.name),
        })),
      ),
      estate,
      examples,
    });
    if (!reference)
      throw new NotFoundError(
        `The schema of ${id} has not been seen ${estate ? `on ${estate}` : 'in Git or on an estate'}`,
      );
    return reference;
  }

  /** Only the name is compared, because Kustomize or Flux may set the namespace. */
  async #isLive({ mayBeLive, text }: StoredExample, api: string) {
    if (!mayBeLive) return false;
    const name = at(
      parseRequests(text).requests.at(0)?.value,
      'metadata',
      'name',
    );
    return typeof name === 'string' && this.instances.hasNamed(api, name);
  }
}
