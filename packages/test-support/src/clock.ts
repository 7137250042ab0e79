/** Freezes `Date` at `now`, so that recorded fixtures never expire or fall due. Timers still run. */
export function stopClock(now: Date): void {
  jest.useFakeTimers({
    now,
    doNotFake: [
      'clearImmediate',
      'clearInterval',
      'clearTimeout',
      'hrtime',
      'nextTick',
      'performance',
      'queueMicrotask',
      'setImmediate',
      'setInterval',
      'setTimeout',
    ],
  });
}

/** Searches `public` first, so that `stopDatabaseClock` can shadow PostgreSQL's own clock function. */
export const STOPPABLE_CLOCK = { searchPath: ['public', 'pg_catalog'] };

/** Stops the clock of a PostgreSQL database that was opened with `STOPPABLE_CLOCK`. SQLite uses the process's. */
export async function stopDatabaseClock(
  knex: { client: { dialect: string }; raw(sql: string): PromiseLike<unknown> },
  now = new Date(),
): Promise<void> {
  if (knex.client.dialect === 'postgresql')
    await knex.raw(
      `create or replace function public.clock_timestamp() returns timestamptz language sql as $$ select '${now.toISOString()}'::timestamptz $$`,
    );
}
