import { randomUUID } from 'node:crypto';
import { fingerprint, type RequestRecord } from 'api-readiness-engine/internal';
import type { Instance } from 'backstage-plugin-api-readiness-common';
import type { Stores } from '../../database/openStores';

interface NewRequest extends Pick<
  RequestRecord,
  'operation' | 'api' | 'estate' | 'kind' | 'namespace' | 'name' | 'file'
> {
  /** A user's entity ref. A service has none, and its request is not followed. */
  requester: string | undefined;
  pullRequest?: { url: string; number: number };
}

export const versionOf = (instance?: Instance): RequestRecord['before'] =>
  instance && { id: instance.id, generation: instance.generation };

/** Notes who asked for what, so that it can be followed. */
export class RequestTracker {
  constructor(private readonly stores: Stores) {}

  /** A pull request that is recorded twice is one request. */
  async record(input: NewRequest): Promise<void> {
    const requester = input.requester?.toLowerCase();
    if (!requester) return;
    const { requests, instances } = this.stores;
    // Named one by one, so that nothing else that a caller holds is stored.
    const { operation, api, estate, kind, namespace, name, file } = input;
    const subject = { operation, api, estate, kind, namespace, name, file };
    const pullRequest = input.pullRequest && {
      url: input.pullRequest.url,
      number: input.pullRequest.number,
      state: 'open' as const,
    };
    const request: RequestRecord = {
      id: pullRequest
        ? fingerprint([requester, subject, pullRequest.url])
        : randomUUID(),
      requester,
      ...subject,
      requestedAt: new Date().toISOString(),
      pullRequest,
      before: versionOf(await instances.find(subject)),
    };
    // A manifest that was downloaded and never applied was only a draft of this one.
    for (const other of await requests.forSameObject(request))
      if (
        other.requester === requester &&
        !other.pullRequest &&
        !other.arrivedAt
      )
        await requests.remove(other);
    await requests.add(request);
  }
}
