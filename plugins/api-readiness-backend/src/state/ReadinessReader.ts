import { hash } from 'node:crypto';
import {
  storedKeysOf,
  subjectsOf,
  type EstateNamespaces,
  type EstateStatus,
  type Platform,
  type ReviewContext,
  type ReviewSubject,
} from 'api-readiness-engine';
import {
  nextStep,
  type InstanceRef,
  type SourceError,
} from 'backstage-plugin-api-readiness-common/internal';

import { withHeartbeat } from './assessmentRows';
import { MAX_SKEW } from './Clock';
import type { StoredEstate } from './EstateLoader';
import { PlatformReader } from './PlatformReader';
import { RevisionCache } from './RevisionCache';
import { heartbeatIn } from './RevisionStore';

/** A live estate has a heartbeat every 20 seconds, and a snapshot every minute. */
const MAX_SILENCE = 2 * 60_000;

/** A time in the future is stale too. */
function isStale(time: string, now: number): boolean {
  const age = now - Date.parse(time);
  return age > MAX_SILENCE || age < -MAX_SKEW;
}

/** When a backend last judged an estate, if none has for too long. 0.1.0 did not store that for a snapshot. */
export function unwatchedSince(
  { source, assessment }: Pick<EstateStatus, 'source' | 'assessment'>,
  now: number,
): string | undefined {
  const time =
    assessment?.judgedAt ??
    (source === 'live' ? assessment?.observedAt : undefined);
  return time && isStale(time, now) ? time : undefined;
}

const UNWATCHED: SourceError = {
  message: 'No backend has read it in the last two minutes.',
  ...nextStep('Portal operator', "if this lasts, look at the backend's log."),
};

export interface ReadinessState {
  /** The same object for as long as nothing in it has changed. */
  platform: Platform;
  /** When each repository was last read. The times in `platform` are older, because an unchanged read does not rebuild it. */
  readAt: Map<string, string | undefined>;
  /** In an assessment, `apis` is the same object until the estate changes, and each verdict until it changes itself. */
  statuses: EstateStatus[];
  /** By the database's clock, in Unix milliseconds. */
  now: number;
}

/** Reads what is stored. It never asks an estate or a Git host, so any replica can serve a page. */
export class ReadinessReader extends PlatformReader {
  readonly #namespaces = new RevisionCache<EstateNamespaces | undefined>();
  readonly #reviews = new WeakMap<
    Platform,
    RevisionCache<ReviewContext['reviews']>
  >();
  readonly #estates = new RevisionCache<StoredEstate>();

  /**
   * Differs whenever something that readers see has changed, and is the same on every replica. It costs one small query.
   * An estate that is merely read again does not change it. One that falls silent does, and so does a new day.
   */
  async revision(): Promise<string> {
    const now = this.stores.clock.now();
    const topics = [...(await this.stores.revisions.all()).values()].map(
      ({ revision, seen_at }) => [revision, seen_at && isStale(seen_at, now)],
    );
    return hash(
      'sha256',
      `${new Date(now).toISOString().slice(0, 10)} ${topics} ${this.stores.faults.revision}`,
    );
  }

  /** By estate. The value is undefined for an estate that has never been read. */
  async namespaces(): Promise<Map<string, EstateNamespaces | undefined>> {
    const { estates } = this.stores;
    const namespaces = new Map<string, EstateNamespaces | undefined>();
    const revisions = await this.stores.revisions.all();
    for (const { name } of this.settings.estates)
      namespaces.set(
        name,
        await this.#namespaces.get(
          name,
          revisions.get(`setup ${name}`)?.revision,
          () => estates.loadNamespaces(name),
        ),
      );
    return namespaces;
  }

  async hasInstance(instance: InstanceRef): Promise<boolean> {
    return (await this.stores.instances.find(instance)) !== undefined;
  }

  async state(): Promise<ReadinessState> {
    const { platform, readAt, revisions } = await this.readPlatform();
    const statuses = this.settings.estates.map(
      async (settings): Promise<EstateStatus> => {
        const { name, requests } = settings;
        const target = {
          requestsGoTo: requests?.provider,
          requestsRepository: requests && {
            url: requests.url,
            needsUserToken: requests.needsUserToken,
          },
        };
        const row = revisions.get(`estate ${name}`);
        const { content, error } = await this.#estates.get(
          name,
          row?.revision,
          () => this.loader.status(name),
        );
        const assessment = withHeartbeat(content, heartbeatIn(row));
        const source = 'snapshot' in settings ? 'snapshot' : 'live';
        const seenAt =
          source === 'live' ? assessment?.observedAt : assessment?.judgedAt;
        const silence =
          seenAt && isStale(seenAt, this.stores.clock.now())
            ? UNWATCHED
            : undefined;
        return {
          name,
          source,
          ...target,
          assessment,
          error: this.stores.faults.estates.get(name) ?? error ?? silence,
        };
      },
    );
    return {
      platform,
      readAt,
      statuses: await Promise.all(statuses),
      now: this.stores.clock.now(),
    };
  }

  /** The last review of each of the platform's subjects. */
  async reviews(platform: Platform): Promise<ReviewContext['reviews']> {
    const { reviews, revisions } = this.stores;
    const cache = this.#reviews.get(platform) ?? new RevisionCache();
    this.#reviews.set(platform, cache);
    return cache.get('', await revisions.of('reviews'), () =>
      reviews.newest(storedKeysOf(subjectsOf(platform)).reviews, 1),
    );
  }

  /** Enough for the queue's reasons and order. `withHistory` adds what an item shows. */
  async reviewContext(): Promise<ReviewContext> {
    const { platform, statuses } = await this.state();
    const keys = storedKeysOf(subjectsOf(platform));
    const [reviews, proofs] = await Promise.all([
      this.reviews(platform),
      this.stores.history.proofsOf(keys.proofs, 'one'),
    ]);
    return {
      platform,
      statuses,
      reviews,
      proofs,
      now: new Date(this.stores.clock.now()),
    };
  }

  /** The context for some subjects alone, with all their proofs and their newest `maxReviews` reviews. */
  async withHistory(
    context: ReviewContext,
    subjects: ReviewSubject[],
    maxReviews?: number,
  ): Promise<ReviewContext> {
    const keys = storedKeysOf(subjects);
    const [reviews, proofs] = await Promise.all([
      this.stores.reviews.newest(keys.reviews, maxReviews),
      this.stores.history.proofsOf(keys.proofs, 'all'),
    ]);
    return { ...context, reviews, proofs };
  }
}
