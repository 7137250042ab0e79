import { randomUUID } from 'node:crypto';
import type { Stores } from '../../database/openStores';

interface NewRequest {
  /** A user's entity ref. A service has none, and its request is not followed. */
  requester: string | undefined;
  operation: 'create' | 'edit' | 'delete';
  api: string;
  estate: string;
  kind: string;
  namespace?: string;
  name: string;
  /** From the root of the estate's repository of requests. */
  file: string;
  pullRequest?: { url: string; number: number };
}

/** Notes who asked for what, so that it can be followed. */
export class RequestTracker {
  constructor(private readonly stores: Stores) {}

  async record({ requester, ...request }: NewRequest): Promise<void> {
    if (!requester) return;
    await this.stores.requests.add({
      ...request,
      id: randomUUID(),
      requester: requester.toLowerCase(),
      requestedAt: new Date().toISOString(),
    });
  }
}
