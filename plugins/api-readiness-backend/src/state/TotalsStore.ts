import {
  dayOf,
  rewoundTo,
  withStanding,
  type DayTotals,
  type SeriesUpdate,
  type StoredSeries,
} from 'api-readiness-engine';
import { storableText } from 'backstage-plugin-api-readiness-common/internal';
import type { Knex } from 'knex';
import { fromColumn, upsertRows } from './columns';
import { isDayTotals, isSeriesState } from './shapes';

/** Later than any day. */
const EVER = '9999';

export interface SeriesRow {
  id: string;
  estate: string;
  api: string;
  is_sample: boolean;
}

/** Which series to read. */
export interface Selection {
  estate: string;
  apis?: string[];
}

/** The daily totals behind the report. They are kept for as long as their estate is configured. */
export class TotalsStore {
  constructor(private readonly knex: Knex) {}

  series(selection: Selection): Promise<SeriesRow[]> {
    return this.#selected(selection).select('id', 'estate', 'api', 'is_sample');
  }

  /** By series, its latest totals before a day, unless they are from before `notBefore`. It costs one index lookup for each, however much history there is. */
  async before(
    day: string,
    selection: Selection,
    notBefore = '',
  ): Promise<Map<string, DayTotals>> {
    const latest = this.knex('daily_totals')
      .whereRaw('daily_totals.series = series.id')
      .where('day', '<', day)
      .where('day', '>=', notBefore)
      .orderBy('day', 'desc')
      .limit(1)
      .select('body');
    const rows: { id: string; body: string | null }[] = await this.#selected(
      selection,
    ).select('id', latest.as('body'));
    const found = new Map<string, DayTotals>();
    for (const { id, body } of rows) {
      const totals = fromColumn(body, isDayTotals);
      if (totals) found.set(id, totals);
      // A damaged day counts as one on which nothing changed.
      else if (body) await this.#beforeDamage(id, day, found);
    }
    return found;
  }

  /** The series that an estate's writer goes on with. */
  async openOn(estate: string): Promise<StoredSeries[]> {
    const selection = { estate };
    const latest = await this.before(EVER, selection);
    const rows = await this.#selected(selection).whereNotNull('state');
    return rows.map(({ id, api, state }) => ({
      id,
      api,
      state: fromColumn(state, isSeriesState),
      last: latest.get(id),
    }));
  }

  async save(estate: string, updates: SeriesUpdate[]): Promise<void> {
    await upsertRows(
      this.knex,
      'series',
      ['id'],
      updates.map(({ id, api, state }) => ({
        id,
        estate,
        api: storableText(api),
        state: JSON.stringify(state),
      })),
    );
    await this.#saveDays(updates);
  }

  /** After a fast clock is corrected, moves what was counted in the future to today. */
  async rewind(estate: string, now: number): Promise<void> {
    for (const { id, last } of await this.openOn(estate)) {
      if (!last || (last.day <= dayOf(now) && last.since <= now)) continue;
      await this.knex('daily_totals')
        .where({ series: id })
        .where('day', '>', dayOf(now))
        .delete();
      await this.#saveDays([{ id, days: [rewoundTo(last, now)] }]);
    }
  }

  /** @param endAt - When the old name was last judged, if the new name has series of its own to go on with. */
  async moveEstate(from: string, to: string, endAt?: number): Promise<void> {
    const old = () => this.knex('series').where({ estate: from });
    if (endAt !== undefined) {
      for (const { id, last } of await this.openOn(from))
        if (last)
          await this.#saveDays([
            {
              id,
              days: [
                {
                  ...withStanding(last, undefined, endAt),
                  instances: undefined,
                },
              ],
            },
          ]);
      await old().update({ state: null });
    }
    await old().update({ estate: to });
  }

  async forget(estate: string): Promise<void> {
    const own = () => this.#selected({ estate });
    await this.knex('daily_totals')
      .whereIn('series', own().select('id'))
      .delete();
    await own().delete();
  }

  async #beforeDamage(
    id: string,
    day: string,
    found: Map<string, DayTotals>,
  ): Promise<void> {
    const bodies: string[] = await this.knex('daily_totals')
      .where({ series: id })
      .where('day', '<', day)
      .orderBy('day')
      .pluck('body');
    const whole = bodies
      .flatMap(body => fromColumn(body, isDayTotals) ?? [])
      .at(-1);
    if (whole) found.set(id, whole);
  }

  async #saveDays(updates: Pick<SeriesUpdate, 'id' | 'days'>[]): Promise<void> {
    const rows = updates.flatMap(({ id, days }) =>
      days.map(totals => ({
        series: id,
        day: totals.day,
        body: JSON.stringify(totals),
      })),
    );
    await upsertRows(this.knex, 'daily_totals', ['series', 'day'], rows);
  }

  #selected({ estate, apis }: Selection) {
    const query = this.knex('series').where({ estate });
    return apis ? query.whereIn('api', apis.map(storableText)) : query;
  }
}
