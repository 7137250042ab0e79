import type { Knex } from 'knex';

export function isPostgres(knex: Knex): boolean {
  return knex.client.dialect === 'postgresql';
}
