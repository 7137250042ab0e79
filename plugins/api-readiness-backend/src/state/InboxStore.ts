import { nextMonday, type Looks, type Owner } from 'api-readiness-engine';
import type { Knex } from 'knex';
import { daysAgo, fromColumn, storableRow } from './columns';
import { CLAIM_TIME, databaseTime, isNotWithin } from './DatabaseClock';

const RETENTION_DAYS = 365;

interface Viewer {
  user_ref: string;
  scope: string;
}

interface LooksRow extends Viewer {
  looked_at: number;
  body: string;
}

interface WeeklyRow {
  user_ref: string;
  owner: string;
  due_at: number;
  claimed_at: number | null;
}

/** One user's notification for one week. */
type Week = Pick<WeeklyRow, 'user_ref' | 'due_at'>;

const looksIn = (body: string) =>
  fromColumn<Looks>(body, ({ previous, latest }) =>
    [previous, latest].every(look => Array.isArray(look?.items)),
  );

/** What each user last saw in the inbox, and who gets it weekly. */
export class InboxStore {
  constructor(private readonly knex: Knex) {}

  async looksOf(viewer: Viewer): Promise<Looks | undefined> {
    const row = await this.#looks().where(viewer).first('body');
    return row && looksIn(row.body);
  }

  async saveLooks(viewer: Viewer, looks: Looks): Promise<void> {
    await this.#looks()
      .insert({
        ...viewer,
        looked_at: looks.latest.at,
        body: JSON.stringify(storableRow(looks)),
      })
      .onConflict(['user_ref', 'scope'])
      .merge();
  }

  async isWeekly(user: string): Promise<boolean> {
    return Boolean(await this.#weekly().where({ user_ref: user }).first());
  }

  async subscribe(user: string, owner: Owner, now: number): Promise<void> {
    await this.#weekly()
      .insert({
        user_ref: user,
        owner: JSON.stringify(owner),
        due_at: nextMonday(now),
      })
      .onConflict('user_ref')
      .ignore();
  }

  async unsubscribe(user: string): Promise<void> {
    await this.#weekly().where({ user_ref: user }).delete();
  }

  /** A user's groups are known only while they call, so each look stores them for the notification. */
  async noteOwner(user: string, owner: Owner): Promise<void> {
    await this.#weekly()
      .where({ user_ref: user })
      .update({ owner: JSON.stringify(owner) });
  }

  async due(now: number): Promise<{ week: Week; owner?: Owner }[]> {
    // A later time was set by a clock that has since been corrected.
    await this.#weekly()
      .where('due_at', '>', nextMonday(nextMonday(now)))
      .update({ due_at: nextMonday(now) });
    const rows = await this.#weekly().where('due_at', '<=', now);
    return rows.map(({ user_ref, due_at, owner }) => ({
      week: { user_ref, due_at },
      owner: fromColumn<Owner>(owner, ({ refs }) => Array.isArray(refs)),
    }));
  }

  /** Takes the right to send it. False if it was cancelled, or another replica came first. */
  async claim(week: Week): Promise<boolean> {
    const claimed = await this.#weekly()
      .where(week)
      .where(isNotWithin(this.knex, 'claimed_at', CLAIM_TIME))
      .update({ claimed_at: databaseTime(this.knex) });
    return claimed > 0;
  }

  /** Ends a claim, and sets when the next notification is due. */
  async release(week: Week, dueAt: number): Promise<void> {
    await this.#weekly()
      .where(week)
      .update({ claimed_at: null, due_at: dueAt });
  }

  /** Titles keep the name that the user saw. */
  async moveEstate(from: string, to: string): Promise<void> {
    const naming = this.#looks().where('body', 'like', `%"${from}"%`);
    for (const { user_ref, scope, body } of await naming) {
      const looks = looksIn(body);
      if (!looks) continue;
      for (const seen of [...looks.previous.items, ...looks.latest.items])
        seen.estates = seen.estates.map(name => (name === from ? to : name));
      await this.#looks()
        .where({ user_ref, scope, body })
        .update({ body: JSON.stringify(looks) });
    }
  }

  /** Forgets a user who has not looked for a year. */
  async prune(now: number): Promise<void> {
    await this.#looks()
      .where('looked_at', '<', Date.parse(daysAgo(RETENTION_DAYS, now)))
      .delete();
    await this.#weekly()
      .whereNotIn('user_ref', this.#looks().select('user_ref'))
      .delete();
  }

  #looks() {
    return this.knex<LooksRow>('inbox_looks');
  }

  #weekly() {
    return this.knex<WeeklyRow>('weekly_inboxes');
  }
}
