import { ServiceUnavailableError } from '@backstage/errors';

/** SQLite's codes, PostgreSQL's, and those of a connection to it. */
const DATABASE_CODE =
  /^(?:SQLITE_\w+|[0-9][0-9A-Z]{4}|E(?:CONN\w+|PIPE|TIMEDOUT|HOSTUNREACH|NOTFOUND))$/;
const DATABASE_MESSAGE =
  /^(?:Knex|Connection terminated|Unable to acquire a connection|(?:select|insert|update|delete) [^]* - )/;

/** Replaces a database error, which may quote SQL values or the database's address. Other errors are unchanged. */
export function withoutSql(error: NodeJS.ErrnoException): Error {
  const code = DATABASE_CODE.exec(String(error.code))?.[0];
  return code || DATABASE_MESSAGE.test(error.message)
    ? new ServiceUnavailableError(
        `The portal's database cannot be used${code ? ` (${code})` : ''}. Try again in a few minutes`,
      )
    : error;
}
