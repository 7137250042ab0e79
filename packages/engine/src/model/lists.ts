import { asList, isMapping, type Mapping } from '../util/json/values';

/** A `List`, or a typed list such as `PodList`. A kind such as `AllowList` that has no `items` is an object. */
export function isList({ kind, items }: Mapping): boolean {
  return (
    kind === 'List' ||
    (String(kind).endsWith('List') && (Array.isArray(items) || items === null))
  );
}

/** An item of a typed list may leave out its `apiVersion` and `kind`, which are then the list's. */
export function withListType(item: unknown, list: Mapping): unknown {
  if (!isMapping(item) || list.kind === 'List') return item;
  const kind = String(list.kind).replace(/List$/, '');
  return { apiVersion: list.apiVersion, kind, ...item };
}

/** The objects in a list and in the lists within it, or else the value itself. */
export function unwrapLists(value: unknown): unknown[] {
  if (!isMapping(value) || !isList(value)) return [value];
  return asList(value.items)
    .filter(isMapping)
    .flatMap(item => unwrapLists(withListType(item, value)));
}
