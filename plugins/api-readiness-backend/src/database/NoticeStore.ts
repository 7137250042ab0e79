import type { NotificationState } from 'api-readiness-engine/internal';
import type { Knex } from 'knex';

export class NoticeStore {
  constructor(private readonly knex: Knex) {}

  async all(): Promise<Map<string, NotificationState>> {
    const rows = await this.#table().select();
    return new Map(rows.map(row => [row.key, JSON.parse(row.body)]));
  }

  /** Compare-and-swap. False if another replica changed it first; that replica sends the notification. */
  async swap(
    key: string,
    from: NotificationState | undefined,
    to: NotificationState | undefined,
  ): Promise<boolean> {
    const body = JSON.stringify(to);
    if (!from)
      return (
        (
          await this.#table()
            .insert({ key, body })
            .onConflict('key')
            .ignore()
            .returning('key')
        ).length > 0
      );
    const unchanged = this.#table().where({ key, body: JSON.stringify(from) });
    return (await (to ? unchanged.update({ body }) : unchanged.delete())) > 0;
  }

  #table() {
    return this.knex<{ key: string; body: string }>('notices');
  }
}
