import { yieldToEventLoop, type NotificationState } from 'api-readiness-engine';
import { storableText } from 'backstage-plugin-api-readiness-common/internal';
import type { Knex } from 'knex';
import { fromColumn, inBatches } from './columns';
import { CLAIM_TIME, databaseTime, isNotWithin } from './DatabaseClock';

interface NoticeRow {
  key: string;
  body: string;
  claimed_at: number | null;
  signalled_at: number | null;
}

const HOUR = 60 * 60_000;

/** What owners have been told. Each write is a compare-and-swap, and is false if another replica came first. */
export class NoticeStore {
  constructor(private readonly knex: Knex) {}

  /** Returns the stored states. Reading a key also keeps its row from being pruned. */
  async recall(keys: string[]): Promise<Map<string, NotificationState>> {
    const states = new Map<string, NotificationState>();
    for (const batch of inBatches(keys, 500)) {
      const rows = () => this.#table().whereIn('key', batch.map(storableText));
      const bodies = new Map(
        (await rows().select('key', 'body')).map(row => [row.key, row.body]),
      );
      for (const key of batch) {
        const body = bodies.get(storableText(key));
        if (body === undefined) continue;
        const state = fromColumn<NotificationState>(body);
        // Delete a damaged row, because no compare-and-swap could ever match it.
        if (state) states.set(key, state);
        else
          await this.#table()
            .where({ key: storableText(key), body })
            .delete();
      }
      if (bodies.size > 0)
        await rows()
          .where(isNotWithin(this.knex, 'signalled_at', HOUR))
          .update({ signalled_at: databaseTime(this.knex) });
      await yieldToEventLoop();
    }
    return states;
  }

  /** Stores a new state, and ends any claim. */
  swap(
    key: string,
    from: NotificationState | undefined,
    to: NotificationState,
  ): Promise<boolean> {
    return this.#write(key, from, to, false);
  }

  /** Takes the right to send a notification. The state stays `untold` until it has been sent, so a crash loses nothing. */
  claim(
    key: string,
    from: NotificationState | undefined,
    untold: NotificationState,
  ): Promise<boolean> {
    return this.#write(key, from, untold, true);
  }

  /** Deletes the rows that have not been read since `before`, in Unix milliseconds. */
  async prune(before: number): Promise<void> {
    await this.#table()
      .whereNull('signalled_at')
      .update({ signalled_at: databaseTime(this.knex) });
    await this.#table().where('signalled_at', '<', before).delete();
  }

  async #write(
    key: string,
    from: NotificationState | undefined,
    to: NotificationState,
    isClaim: boolean,
  ): Promise<boolean> {
    const row = { key: storableText(key) };
    const values = {
      body: JSON.stringify(to),
      claimed_at: isClaim ? databaseTime(this.knex) : null,
    };
    if (!from) {
      const added = await this.#table()
        .insert({ ...row, ...values })
        .onConflict('key')
        .ignore()
        .returning('key');
      return added.length > 0;
    }
    const unchanged = this.#table().where({
      ...row,
      body: JSON.stringify(from),
    });
    if (isClaim)
      unchanged.where(isNotWithin(this.knex, 'claimed_at', CLAIM_TIME));
    return (await unchanged.update(values)) > 0;
  }

  #table() {
    return this.knex<NoticeRow>('notices');
  }
}
