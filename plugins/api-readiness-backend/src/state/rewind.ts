import { mapStrings } from 'api-readiness-engine';
import type { Failure } from 'backstage-plugin-api-readiness-common';
import type { Knex } from 'knex';
import { fromColumn } from './columns';
import { TotalsStore } from './TotalsStore';

/** Brings the times under these keys back to `now`, if they are later. */
function rewound(body: string, keys: string[], now: string): string {
  const value = fromColumn<object>(body);
  if (!value) return body;
  return JSON.stringify(
    mapStrings(value, (text, key) =>
      key && keys.includes(key) && text > now ? now : text,
    ),
  );
}

/** After a fast clock is corrected, resets the future dates in an estate's history to `now`. Nothing is deleted. */
export async function rewindHistory(
  knex: Knex,
  estate: string,
  now: string,
): Promise<void> {
  const spans = await knex('spans')
    .where({ estate })
    .where(inner => inner.whereNull('until').orWhere('until', '>', now));
  for (const { id, until, body } of spans)
    await knex('spans')
      .where({ id })
      .update({ until: until && now, body: rewound(body, ['from'], now) });

  const changes = () => knex('setup_changes').where({ estate });
  for (const { api, id, body } of await changes().where('at', '>', now))
    await changes()
      .where({ api, id })
      .update({ at: now, body: rewound(body, ['at', 'after'], now) });
  await new TotalsStore(knex).rewind(estate, Date.parse(now));

  const failures = await knex('failures')
    .where({ estate })
    .where('last_seen', '>', now)
    .select('id', 'body');
  for (const { id, body: old } of failures) {
    const body = rewound(old, ['firstSeen', 'lastSeen', 'since'], now);
    await knex('failures')
      .where({ id })
      .update({
        body,
        last_seen: now,
        sort_key: `${fromColumn<Failure>(body)?.firstSeen} ${id}`,
      });
  }

  for (const { body, ...key } of await knex('proofs').where({ estate }))
    await knex('proofs')
      .where(key)
      .update({ body: rewound(body, ['seenAt'], now) });
}
