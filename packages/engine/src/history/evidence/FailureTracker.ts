import type { Failure, Instance } from 'backstage-plugin-api-readiness-common';
import type { Platform } from '../../repository/types';
import { isSameValue } from '../../util/json/fingerprint';
import { mayBeSameText } from '../../util/redaction/mark';
import { seenAtOf } from '../../verdicts/report';
import type { EstateAssessment } from '../../verdicts/types';
import { laterOf, mergeFailures, sightingsOf, stableTextOf } from './failures';
import { PendingFailures, type Sighting } from './PendingFailures';

const requestKey = ({
  api,
  namespace,
  name,
}: Pick<Instance, 'api' | 'namespace' | 'name'>) =>
  `${api}/${namespace ?? ''}/${name}`;
const mayBeSameFailure = (a: Failure, b: Failure) =>
  isSameValue(a.place, b.place) &&
  (mayBeSameText(stableTextOf(a), stableTextOf(b)) ||
    mayBeSameText(a.message ?? a.summary, b.message ?? b.summary));

const withoutLastSeen = ({ lastSeen, ...rest }: Failure) =>
  JSON.stringify(rest);

/** Follows one estate's failures, and knows which have to be stored. */
export class FailureTracker {
  readonly #ongoing = new Map<string, Failure[]>();
  readonly #unsaved = new Map<string, Failure>();
  readonly #pending = new PendingFailures();
  /** The ids of the stored failures that have not been seen again yet. */
  readonly #unmatched: Set<string>;
  /** From the id that a failure's text now gives to the id that it is stored under, where they differ. */
  readonly #storedIds = new Map<string, string>();
  #verdictBases: EstateAssessment['verdictBases'] = {};

  constructor(
    private readonly estateId: string,
    ongoing: Failure[],
    private seenAt: string | undefined,
  ) {
    this.#unmatched = new Set(ongoing.map(({ id }) => id));
    for (const [key, failures] of Map.groupBy(ongoing, requestKey))
      this.#ongoing.set(key, failures);
  }

  get ongoing(): Failure[] {
    return [...this.#ongoing.values()].flat();
  }

  get unsaved(): Failure[] {
    return [...this.#unsaved.values()];
  }

  markSaved(): void {
    this.#unsaved.clear();
  }

  /** @param changes - Instances that are new or differ, and those that are gone. */
  note(
    changes: { changed: Instance[]; removed: (Instance | Failure)[] },
    platform: Platform,
    assessment: EstateAssessment,
  ): void {
    const { apis, verdictBases } = assessment;
    const seenAt = seenAtOf(assessment);
    const sightings = new Map<string, Failure[]>();
    const stamped = (failures: Failure[]) =>
      failures.map(failure => ({
        ...failure,
        lastSeen: seenAt,
        packages: verdictBases[failure.api]?.packages ?? [],
        laterPackages: undefined,
      }));
    const sight = (key: string, seen: Sighting[], isAbandoned: boolean) => {
      const ongoing = this.#ongoing.get(key) ?? [];
      const { lasting, cutShort } = this.#pending.sift(
        key,
        seen.map(one =>
          ongoing.some(({ id }) => id === one.failure.id)
            ? { failure: one.failure }
            : one,
        ),
        isAbandoned,
        seenAt,
      );
      if (cutShort.length > 0)
        this.#update(key, stamped([...lasting, ...cutShort]));
      sightings.set(key, lasting);
    };
    for (const instance of changes.removed)
      sight(requestKey(instance), [], true);
    for (const instance of changes.changed) {
      // An instance that can no longer be listed keeps its old tree, which is not a new occurrence.
      const isListed = apis[instance.api]?.instances.healthy !== undefined;
      const key = requestKey(instance);
      if (
        instance.state !== 'healthy' ||
        this.#ongoing.has(key) ||
        this.#pending.has(key)
      )
        sight(
          key,
          isListed
            ? sightingsOf(instance, this.estateId, platform, seenAt)
            : [],
          instance.state === 'deleting' || instance.state === 'paused',
        );
    }
    for (const [key, due] of this.#pending.release(seenAt))
      sightings.set(key, [
        ...(sightings.get(key) ?? this.#ongoing.get(key) ?? []),
        ...due,
      ]);

    const moved = new Set(
      Object.keys(
        verdictBases === this.#verdictBases ? {} : verdictBases,
      ).filter(
        api =>
          verdictBases[api] !== this.#verdictBases[api] &&
          JSON.stringify(verdictBases[api].packages) !==
            JSON.stringify(this.#verdictBases[api]?.packages),
      ),
    );
    for (const [key, failures] of moved.size > 0 ? this.#ongoing : []) {
      if (moved.has(failures[0].api) && !sightings.has(key))
        sightings.set(key, failures);
    }

    for (const [key, seen] of sightings) this.#update(key, stamped(seen));
    this.#verdictBases = verdictBases;
    this.seenAt = seenAt;
  }

  /** A failure that was stored under other redaction rules keeps its stored id. */
  #withStoredIds(seen: Failure[], before: Failure[]): Failure[] {
    for (const { id } of seen) this.#unmatched.delete(id);
    const matched = seen.map(failure => {
      const stored = before.some(({ id }) => id === failure.id)
        ? undefined
        : before.find(
            one =>
              this.#unmatched.has(one.id) && mayBeSameFailure(one, failure),
          );
      if (stored) {
        this.#storedIds.set(failure.id, stored.id);
        this.#unmatched.delete(stored.id);
      }
      return { ...failure, id: this.#storedIds.get(failure.id) ?? failure.id };
    });
    for (const { id } of before) this.#unmatched.delete(id);
    return matched;
  }

  #update(key: string, seen: Failure[]): void {
    const before = this.#ongoing.get(key) ?? [];
    const now = this.#withStoredIds(seen, before).map(failure => {
      const known = before.find(({ id }) => id === failure.id);
      const first = known ?? this.#unsaved.get(failure.id);
      const merged = mergeFailures(first ?? failure, failure);
      if (!known || withoutLastSeen(known) !== withoutLastSeen(merged))
        this.#unsaved.set(merged.id, merged);
      return merged;
    });
    for (const ended of before.filter(
      failure => !now.some(({ id }) => id === failure.id),
    )) {
      this.#unsaved.set(ended.id, {
        ...ended,
        ongoing: false,
        lastSeen: laterOf(ended.lastSeen, this.seenAt),
      });
    }
    if (now.length > 0) this.#ongoing.set(key, now);
    else this.#ongoing.delete(key);
  }
}
