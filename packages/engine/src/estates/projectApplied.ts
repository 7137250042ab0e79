// The API versions at which an object is written. Its `apiVersion` is only the version at which it was read.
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

/** Whether a `managedFields` entry is only bookkeeping, such as a controller's finalizer. */
function isBookkeeping({ operation, fieldsV1 }: Mapping): boolean {
  if (operation === 'Apply') return false;
  const parts = Object.keys(asMapping(fieldsV1));
  return (
    parts.length > 0 &&
    parts.every(part => part === 'f:metadata' || part === 'f:status')
  );
}

/** Undefined if `managedFields` does not show the versions. */
export function projectAppliedAt(managedFields: unknown): string[] | undefined {
  if (!managedFields) return undefined;
  const entries = asMappings(managedFields).filter(
    ({ subresource, manager }) =>
      !subresource && !isFrameworks(asString(manager) ?? ''),
  );
  // An `Update` manager, such as client-side apply, leaves an entry for each version that it ever used.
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
