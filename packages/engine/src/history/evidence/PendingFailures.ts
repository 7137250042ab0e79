import type { Failure } from 'backstage-plugin-api-readiness-common/internal';
import { ERROR_GRACE_PERIOD, hasLasted } from '../../verdicts/trees/judgeTree';

/** A failure, as one look at its instance shows it. */
export interface Sighting {
  failure: Failure;
  /** When it began. Absent if it counts at once. */
  startedAt?: string;
  /** Its instance is being deleted. */
  isDeleting?: boolean;
}

const counts = ({ startedAt }: Sighting, now: string) =>
  startedAt === undefined ||
  hasLasted(startedAt, ERROR_GRACE_PERIOD, Date.parse(now));

/** Holds back each failure until it has lasted, since ordinary provisioning and deletion have short errors too. */
export class PendingFailures {
  readonly #byRequest = new Map<string, Sighting[]>();

  has(request: string): boolean {
    return this.#byRequest.has(request);
  }

  /**
   * Replaces what is held for a request.
   *
   * @param isAbandoned - The request is gone, being deleted or paused, so its errors did not clear by themselves.
   * @returns The failures that count, and the held ones that were cut short, which are evidence too.
   */
  sift(
    request: string,
    seen: Sighting[],
    isAbandoned: boolean,
    now: string,
  ): { lasting: Failure[]; cutShort: Failure[] } {
    const before = this.#byRequest.get(request) ?? [];
    const current = seen.map(sighting => {
      const held = before.find(
        ({ failure }) => failure.id === sighting.failure.id,
      );
      return held && sighting.startedAt
        ? held
        : {
            ...sighting,
            failure: {
              ...sighting.failure,
              firstSeen: (held ?? sighting).failure.firstSeen,
            },
          };
    });
    this.#hold(request, current, now);
    const ended = before.filter(
      ({ failure }) => !seen.some(other => other.failure.id === failure.id),
    );
    return {
      lasting: current
        .filter(sighting => counts(sighting, now))
        .map(({ failure }) => failure),
      cutShort: ended
        .filter(one => counts(one, now) || (isAbandoned && !one.isDeleting))
        .map(({ failure }) => failure),
    };
  }

  /** Gives up the held failures that have lasted by now, by request. */
  *release(now: string): Generator<[string, Failure[]]> {
    for (const [request, held] of this.#byRequest) {
      const due = held.filter(sighting => counts(sighting, now));
      if (due.length === 0) continue;
      this.#hold(request, held, now);
      yield [request, due.map(({ failure }) => failure)];
    }
  }

  #hold(request: string, sightings: Sighting[], now: string): void {
    const pending = sightings.filter(sighting => !counts(sighting, now));
    if (pending.length > 0) this.#byRequest.set(request, pending);
    else this.#byRequest.delete(request);
  }
}
