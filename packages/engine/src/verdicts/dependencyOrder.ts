import { compositeOf } from '../model/definitions';
import type { EstateView } from '../model/EstateView';
import { kindKey } from '../model/kinds';
import { kindsComposedBy } from './checks/controllers';
import type { ApiTrees } from './InstanceIndex';
import type { Dependency } from './types';

/** Each API, after the APIs that it composes, with those. A cycle is cut where it closes. */
export function inDependencyOrder(
  all: ApiTrees[],
  view: EstateView,
): Map<ApiTrees, Omit<Dependency, 'readiness'>[]> {
  const byKind = new Map(
    all.flatMap(own =>
      [own.api, compositeOf(own.api)].map(
        kind => [kindKey(kind), own] as const,
      ),
    ),
  );
  const ordered = new Map<ApiTrees, Omit<Dependency, 'readiness'>[]>();
  const seen = new Set<ApiTrees>();
  function visit(apiTrees: ApiTrees): void {
    if (seen.has(apiTrees)) return;
    seen.add(apiTrees);
    const composed = new Map<ApiTrees, Omit<Dependency, 'readiness'>>();
    apiTrees.composes ??= kindsComposedBy({ ...apiTrees, view });
    for (const kind of apiTrees.composes) {
      const other = byKind.get(kindKey(kind));
      if (other) visit(other);
      if (other && ordered.has(other))
        composed.set(other, { api: other.api, kind });
    }
    ordered.set(apiTrees, [...composed.values()]);
  }
  all.forEach(visit);
  return ordered;
}
