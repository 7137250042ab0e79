import { KubeClient } from '../../estates/live/KubeClient';
import type { KubeTransport } from '../../estates/live/transport';
import { at } from '../../util/json/values';
import { groupsOf, type AccessRequest } from './request';

const CACHE_TTL = 5 * 60_000;
const PARALLEL_REVIEWS = 8;

/** Asks a live estate whether requests are allowed. A SubjectAccessReview stores nothing. @public */
export class AccessReviewer {
  readonly #client: KubeClient;
  readonly #known = new Map<string, { allowed: boolean; at: number }>();
  #failedAt = -Infinity;

  constructor(transport: KubeTransport) {
    this.#client = new KubeClient(transport);
  }

  /** By the key of each request that was confirmed. */
  get answers(): Record<string, boolean> {
    return Object.fromEntries(
      [...this.#known].map(([key, { allowed }]) => [key, allowed]),
    );
  }

  /** @throws Error if the server does not answer the review. */
  async allows(
    request: AccessRequest,
    signal = new AbortController().signal,
  ): Promise<boolean> {
    const { user, groups, ...attributes } = request;
    const spec = {
      user,
      groups: groupsOf({ user, groups }),
      ['path' in request ? 'nonResourceAttributes' : 'resourceAttributes']:
        attributes,
    };
    const review = await this.#client.reviewAccess(
      {
        apiVersion: 'authorization.k8s.io/v1',
        kind: 'SubjectAccessReview',
        spec,
      },
      signal,
    );
    const allowed = at(review, 'status', 'allowed');
    if (typeof allowed !== 'boolean')
      throw new Error('The answer is not an access review.');
    return allowed;
  }

  /** Asks about each new denial, and a few old ones. True if `answers` has changed. */
  async confirm(denials: ReadonlyMap<string, AccessRequest>): Promise<boolean> {
    const before = JSON.stringify(this.answers);
    for (const key of this.#known.keys())
      if (!denials.has(key)) this.#known.delete(key);
    const all = Date.now() - this.#failedAt < CACHE_TTL ? [] : [...denials];
    const isOld = (key: string) =>
      Date.now() - (this.#known.get(key)?.at ?? Infinity) > CACHE_TTL;
    const due = [
      ...all.filter(([key]) => !this.#known.has(key)),
      ...all.filter(([key]) => isOld(key)).slice(0, PARALLEL_REVIEWS),
    ];
    try {
      while (due.length > 0) {
        await Promise.all(
          due.splice(0, PARALLEL_REVIEWS).map(async ([key, request]) =>
            this.#known.set(key, {
              allowed: await this.allows(request),
              at: Date.now(),
            }),
          ),
        );
      }
    } catch {
      // A finding then says that it rests on RBAC alone.
      this.#failedAt = Date.now();
    }
    return JSON.stringify(this.answers) !== before;
  }
}
