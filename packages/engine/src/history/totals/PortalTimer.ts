import type { Instance } from 'backstage-plugin-api-readiness-common/internal';
import type { RequestRecord } from '../../requests/tracking/types';
import type { Duration } from './totals';

/** An instance can be ready before its pull request is seen to have merged. */
const MAX_WAIT = 60 * 60_000;

/** @public */
export type PortalRequest = Pick<
  RequestRecord,
  | 'operation'
  | 'api'
  | 'namespace'
  | 'name'
  | 'requestedAt'
  | 'pullRequest'
  | 'made'
>;

interface Ready extends Pick<
  Instance,
  'api' | 'namespace' | 'name' | 'createdAt'
> {
  readyAt: number;
}

interface Split {
  api: string;
  durations: [Duration, number][];
}

function brought(
  request: PortalRequest,
  { api, namespace, createdAt = '' }: Ready,
): boolean {
  const { operation, pullRequest, made = createdAt } = request;
  return (
    operation === 'create' &&
    request.api === api &&
    request.namespace === namespace &&
    made === createdAt &&
    pullRequest !== undefined &&
    pullRequest.state !== 'closed' &&
    // A creation time is in whole seconds.
    Date.parse(pullRequest.mergedAt ?? request.requestedAt) <
      Date.parse(createdAt) + 1000
  );
}

/** Splits the time of each request that came through the portal. */
export class PortalTimer {
  #ready: Ready[] = [];

  get names(): string[] {
    return this.#ready.map(({ name }) => name);
  }

  noteReady(
    { api, namespace, name, createdAt }: Instance,
    readyAt: number,
  ): void {
    this.#ready.push({ api, namespace, name, createdAt, readyAt });
  }

  /** @param requests - Those for `names`, the oldest first. */
  take(requests: PortalRequest[], now: number): Split[] {
    const byName = Map.groupBy(requests, ({ name }) => name);
    return this.#ready.splice(0).flatMap(ready => {
      const own =
        byName.get(ready.name)?.filter(one => brought(one, ready)) ?? [];
      const request = own.findLast(one => one.pullRequest?.mergedAt);
      if (!request) {
        if (own.length > 0 && now - ready.readyAt < MAX_WAIT)
          this.#ready.push(ready);
        return [];
      }
      const [requested, merged, created] = [
        request.requestedAt,
        request.pullRequest?.mergedAt,
        ready.createdAt,
      ].map(time => Date.parse(time ?? ''));
      return {
        api: ready.api,
        durations: [
          ['review', merged - requested],
          ['delivery', created - merged],
          ['provisioning', ready.readyAt - created],
        ],
      };
    });
  }
}
