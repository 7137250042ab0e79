// The versions at which an object is written. Its own `apiVersion` is only the one that it was read at.
import { FRAMEWORKS } from '../ecosystems';
import {
  asMapping,
  asMappings,
  asString,
  unique,
  type Mapping,
} from '../util/json/values';
import { memoize } from '../util/runtime/memoize';

const VERSION = /(?:^|\/)([a-z][a-z0-9-]{0,62})$/;

const isFrameworks = memoize(manager =>
  FRAMEWORKS.some(({ fieldManagers }) => fieldManagers?.test(manager)),
);

/** Thousands of objects share a few lists. */
const sharedVersions = memoize(apiVersions => {
  const versions = apiVersions
    .split(' ')
    .flatMap(apiVersion => VERSION.exec(apiVersion)?.[1] ?? []);
  return versions.length > 0 ? unique(versions).sort() : undefined;
});

/** As a controller's entry is, when it has added a finalizer. */
function isBookkeeping({ operation, fieldsV1 }: Mapping): boolean {
  if (operation === 'Apply') return false;
  const parts = Object.keys(asMapping(fieldsV1));
  return (
    parts.length > 0 &&
    parts.every(part => part === 'f:metadata' || part === 'f:status')
  );
}

/** Nothing if `managedFields` do not say. */
export function projectAppliedAt(managedFields: unknown): string[] | undefined {
  if (!managedFields) return undefined;
  const entries = asMappings(managedFields).filter(
    ({ subresource, manager }) =>
      !subresource && !isFrameworks(asString(manager) ?? ''),
  );
  // A manager that updates, as client-side apply does, leaves an entry behind for each version that it once used.
  const latest = new Map<unknown, Mapping>();
  for (const entry of entries) {
    const known = latest.get(entry.manager);
    if (!known || String(entry.time ?? '') >= String(known.time ?? ''))
      latest.set(entry.manager, entry);
  }
  return sharedVersions(
    entries
      .filter(entry => !isBookkeeping(entry))
      .map(({ manager }) => asString(latest.get(manager)?.apiVersion))
      .join(' '),
  );
}
