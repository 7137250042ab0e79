import type { ReadyTime } from 'api-readiness-engine';
import type { Knex } from 'knex';

/** For each API on each estate. Older times say little about the next request. */
const MAX_KEPT = 20;

export class ReadyTimeStore {
  constructor(private readonly knex: Knex) {}

  /** Does nothing for an instance that has a time already. */
  async add(estate: string, times: ReadyTime[]): Promise<void> {
    for (const [api, own] of Map.groupBy(times, time => time.api)) {
      await this.knex('ready_times')
        .insert(
          own.slice(-MAX_KEPT).map(({ instance, readyAt, seconds }) => ({
            instance,
            estate,
            api,
            ready_at: readyAt,
            seconds,
          })),
        )
        .onConflict('instance')
        .ignore();
      const latest = this.#of(estate, api)
        .orderBy('ready_at', 'desc')
        .limit(MAX_KEPT);
      await this.#of(estate, api)
        .whereNotIn('instance', latest.select('instance'))
        .delete();
    }
  }

  async secondsOf(estate: string, api: string): Promise<number[]> {
    return this.#of(estate, api).pluck('seconds');
  }

  #of(estate: string, api: string) {
    return this.knex('ready_times').where({ estate, api });
  }
}
