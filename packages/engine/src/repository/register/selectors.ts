import { unique } from '../../util/json/values';
import type { ApiIdentity } from '../apiIdentity';
import type { ParsedRecord } from '../records/types';
import type { ParsedRegister } from './parse';
import type { RegisterApi } from './apiEntry';

// A large register searches the same lists many times. The lists never change, so their indexes are cached.
const apiIndexes = new WeakMap<ApiIdentity[], Map<string, number[]>>();
const recordIndexes = new WeakMap<
  ParsedRecord[],
  Map<string, ParsedRecord[]>
>();

/** The indexes of the APIs, by each of their names. A requested kind comes before a composite one. */
function indexApis(apis: ApiIdentity[]): Map<string, number[]> {
  const index = new Map<string, number[]>();
  for (const key of ['compositeKind', 'kind'] as const) {
    const names = apis.flatMap((api, place) => {
      const kind = api[key]?.toLowerCase();
      return unique(kind ? [kind, `${kind}.${api.group}`, api.id] : []).map(
        name => ({ name, place }),
      );
    });
    for (const [name, found] of Map.groupBy(names, entry => entry.name))
      index.set(
        name,
        found.map(({ place }) => place),
      );
  }
  return index;
}

/** The APIs that `Kind`, `Kind.group` or an id matches, ignoring letter case. */
export function selectApis<T extends ApiIdentity>(
  apis: T[],
  selector: string,
): T[] {
  const index = apiIndexes.get(apis) ?? indexApis(apis);
  apiIndexes.set(apis, index);
  return (index.get(selector.trim().toLowerCase()) ?? []).map(
    place => apis[place],
  );
}

export function selectorOf({ kind, group }: RegisterApi): string {
  return group ? `${kind}.${group}` : kind;
}

function indexRecords(records: ParsedRecord[]): Map<string, ParsedRecord[]> {
  const index =
    recordIndexes.get(records) ??
    Map.groupBy(records, ({ id }) => id.toLowerCase());
  recordIndexes.set(records, index);
  return index;
}

/** A record's path, with its id if the file holds several. */
export const placeOf = ({
  path,
  id,
  line,
}: Pick<ParsedRecord, 'path' | 'id' | 'line'>): string =>
  line ? `${path}#${id}` : path;

/** The record with this id or path. Backlog.md reuses the ids of archived tasks, so those come last. */
export function selectRecord(
  records: ParsedRecord[],
  selector: string,
  repository: string,
): ParsedRecord | undefined {
  const rank = (record: ParsedRecord) =>
    (record.repository === repository ? 0 : 2) +
    (record.stage === 'archived' ? 1 : 0);
  const found =
    indexRecords(records).get(selector.toLowerCase()) ??
    records.filter(record => [placeOf(record), record.path].includes(selector));
  return found.toSorted((a, b) => rank(a) - rank(b))[0];
}

/** Every API selector that a register uses. */
export function selectorsIn({ entries }: ParsedRegister): string[] {
  return [
    ...entries.apis.map(selectorOf),
    ...[...entries.defects, ...entries.narrowings].flatMap(entry => entry.apis),
  ];
}
