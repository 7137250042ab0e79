import type { ParsedRecord } from '../records/types';
import type { ApiIdentity } from '../types';
import type { RegisterApi } from './schema';

/** The APIs that `Kind`, `Kind.group` or an id stands for, whatever its letter case. */
export function selectApis<T extends ApiIdentity>(
  apis: T[],
  selector: string,
): T[] {
  const wanted = selector.trim().toLowerCase();
  const named = (kindOf: (api: T) => string | undefined) =>
    apis.filter(api => {
      const kind = kindOf(api)?.toLowerCase();
      return (
        kind !== undefined &&
        [kind, `${kind}.${api.group}`, api.id].includes(wanted)
      );
    });
  const requested = named(api => api.kind);
  return requested.length > 0 ? requested : named(api => api.compositeKind);
}

export function selectorOf({ kind, group }: RegisterApi): string {
  return group ? `${kind}.${group}` : kind;
}

/** The record with this id or path. Backlog.md reuses the ids of archived tasks, so those come last. */
export function selectRecord(
  records: ParsedRecord[],
  selector: string,
  repository: string,
): ParsedRecord | undefined {
  const rank = (record: ParsedRecord) =>
    (record.repository === repository ? 0 : 2) +
    (record.stage === 'archived' ? 1 : 0);
  return records
    .filter(
      record =>
        record.id.toLowerCase() === selector.toLowerCase() ||
        record.path === selector,
    )
    .sort((a, b) => rank(a) - rank(b))[0];
}
