import type {
  Incident,
  Instance,
  TrackRecord,
} from 'backstage-plugin-api-readiness-common/internal';
import {
  count,
  dayOf,
  roundSeconds,
  timesOf,
  withStanding,
  type Counter,
  type DayTotals,
  type Duration,
  type Outcome,
  type Standing,
} from './totals';

const RECENT = 50;
/** An instance that is this young when its API is first seen was just requested. */
const MAX_AGE = 60_000;
/** Instances do not arrive in exactly the order of their creation. */
const MAX_DISORDER = 10 * 60_000;

/** @public */
export type NewInstance = Pick<Instance, 'id' | 'state' | 'createdAt'>;

/** A new instance. @public */
export interface Followed {
  createdAt: number;
  outcome?: Outcome;
  /** The day on which its outcome was counted. */
  day?: string;
  /** A hash of the error that it failed with. */
  error?: string;
  /** There is nothing more to count. */
  isDone?: boolean;
}

/** What the next writer needs in order to count nothing twice. @public */
export interface SeriesState {
  /** An instance that was created earlier is not new. */
  newFrom: number;
  /** By id: the unfinished new instances, and all that were created since `newFrom`. */
  instances: Record<string, Followed>;
  /** When each open incident began, by id. */
  incidents: Record<string, number>;
  /** Whether each of the latest requests worked, oldest first. */
  worked: boolean[];
  /** The latest times to ready. */
  seconds: number[];
}

/** @public */
export interface SeriesUpdate {
  id: string;
  api: string;
  state: SeriesState;
  /** Oldest first. */
  days: DayTotals[];
}

/** Counts what happens to one API on one estate. @public */
export class Series {
  /** The instances and incidents whose end can be timed, because they have been watched since they were last seen open. */
  readonly watched = new Set<string>();
  readonly #unsaved = new Map<string, DayTotals>();
  private readonly state: SeriesState;
  #last: DayTotals;
  #record?: TrackRecord;

  constructor(
    private readonly id: string,
    private readonly api: string,
    now: number,
    state?: Partial<SeriesState>,
    last: DayTotals = { day: dayOf(0), totals: {}, since: 0 },
  ) {
    this.state = {
      instances: {},
      incidents: {},
      worked: [],
      seconds: [],
      ...state,
      // A fast clock may have set it.
      newFrom: Math.min(state?.newFrom ?? now - MAX_AGE, now),
    };
    this.#last = last;
  }

  get unsaved(): SeriesUpdate | undefined {
    const { id, api, state } = this;
    const days = [...this.#unsaved.values()];
    return days.length > 0 ? { id, api, state, days } : undefined;
  }

  markSaved(): void {
    this.#unsaved.clear();
  }

  get record(): TrackRecord | undefined {
    const { worked, seconds } = this.state;
    if (worked.length + seconds.length === 0) return undefined;
    return (this.#record ??= {
      requests: worked.length,
      worked: worked.filter(Boolean).length,
      timeToReady: timesOf(seconds.map(one => [one, 1])),
    });
  }

  /** The ids of the new instances that are not finished. */
  get unfinished(): string[] {
    const { instances } = this.state;
    return Object.keys(instances).filter(id => !instances[id].isDone);
  }

  noteStanding(standing: Standing | undefined, time: number): void {
    const last = this.#last;
    // An API that was not installed has no time to be unknown.
    if (
      standing === last.standing ||
      (standing === 'unknown' && !last.standing)
    )
      return;
    this.#put(withStanding(last, standing, time));
  }

  noteCount(instances: number, now: number): void {
    if (instances !== this.#last.instances)
      this.#today(now).instances = instances;
  }

  /** Returns whether the instance was just seen to become ready. */
  noteInstance(
    instance: NewInstance,
    failure: () => Pick<Required<Followed>, 'outcome' | 'error'>,
    now: number,
  ): boolean {
    const { id, state } = instance;
    const followed = this.#follow(instance, now);
    if (!followed || followed.isDone) return false;
    const wasWatched = this.watched.delete(id);
    if (state === 'unknown') return false;
    if (state === 'paused' || state === 'deleting') {
      this.finish(id, now);
      return false;
    }
    if (state !== 'healthy') {
      this.watched.add(id);
      if (state !== 'progressing') this.#settle(followed, failure(), now);
      return false;
    }
    if (!followed.outcome) this.#settle(followed, { outcome: 'worked' }, now);
    this.finish(id, now);
    if (!wasWatched) return false;
    const seconds = this.noteDuration('ready', now - followed.createdAt, now);
    this.state.seconds = [...this.state.seconds, seconds].slice(-RECENT);
    return true;
  }

  finish(id: string, now: number): void {
    const followed = this.state.instances[id];
    if (!followed || followed.isDone) return;
    this.watched.delete(id);
    this.state.instances[id] = { createdAt: followed.createdAt, isDone: true };
    this.#today(now);
  }

  /** @param open - All of the API's incidents. */
  noteIncidents(
    open: Pick<Incident, 'id' | 'since' | 'causeId'>[],
    now: number,
  ): void {
    const { incidents } = this.state;
    for (const [id, since] of Object.entries(incidents)) {
      if (open.some(incident => incident.id === id)) continue;
      delete incidents[id];
      this.#today(now);
      if (this.watched.delete(id))
        this.noteDuration('recover', now - since, now);
    }
    for (const { id, since, causeId } of open) {
      this.watched.add(id);
      if (id in incidents) continue;
      incidents[id] = since ? Date.parse(since) : now;
      this.#count(`cause ${causeId}`, now);
    }
  }

  noteDuration(name: Duration, milliseconds: number, now: number): number {
    const seconds = roundSeconds(milliseconds);
    this.#count(`${name} ${seconds}`, now);
    return seconds;
  }

  /** Forgets the finished instances that are too old to be taken for new ones. */
  compact(now: number): void {
    if (this.#unsaved.size === 0) return;
    const { state } = this;
    const all = Object.entries(state.instances);
    for (const [, { createdAt }] of all)
      state.newFrom = Math.max(
        state.newFrom,
        Math.min(createdAt, now) - MAX_DISORDER,
      );
    state.instances = Object.fromEntries(
      all.filter(([, one]) => !one.isDone || one.createdAt >= state.newFrom),
    );
  }

  #follow(
    { id, createdAt: time = '' }: NewInstance,
    now: number,
  ): Followed | undefined {
    const { instances, newFrom } = this.state;
    const createdAt = Date.parse(time);
    if (instances[id]?.createdAt === createdAt) return instances[id];
    if (!(createdAt >= newFrom)) return undefined;
    this.watched.delete(id);
    this.#count('made', now);
    return (instances[id] = { createdAt });
  }

  /** The first of several requests that fail alike looks like a mistake, so the blame for one error can be corrected on its own day. */
  #settle(
    followed: Followed,
    { outcome, error }: { outcome: Outcome; error?: string },
    now: number,
  ): void {
    const before = followed.outcome;
    const mayChange = followed.day === dayOf(now) && followed.error === error;
    if (before === outcome || (before && !mayChange)) return;
    const { worked } = this.state;
    if (before) this.#count(before, now, -1);
    if (before === 'failed' && worked.includes(false))
      worked.splice(worked.lastIndexOf(false), 1);
    this.#count(outcome, now);
    if (outcome !== 'mistakes')
      this.state.worked = [...worked, outcome === 'worked'].slice(-RECENT);
    Object.assign(followed, { outcome, error, day: dayOf(now) });
  }

  #count(counter: Counter, now: number, by = 1): void {
    count(this.#today(now).totals, counter, by);
  }

  /** The totals to change. They are then unsaved, and so is the state. */
  #today(now: number): DayTotals {
    const last = this.#last;
    const day = dayOf(now);
    return this.#put(
      day > last.day ? { ...last, day, totals: { ...last.totals } } : last,
    );
  }

  #put(totals: DayTotals): DayTotals {
    this.#record = undefined;
    this.#unsaved.set(totals.day, totals);
    return (this.#last = totals);
  }
}
