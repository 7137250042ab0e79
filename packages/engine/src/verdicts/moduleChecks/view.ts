import type {
  EstatePackage,
  Instance,
} from 'backstage-plugin-api-readiness-common';
import type { InstanceSet } from '../InstanceSet';
import type { CheckView, InstanceView } from '../moduleCheckTypes';
import type { CheckContext } from '../types';

const { freeze } = Object;

// An instance is replaced when it changes, so each version of it is copied only once.
const views = new WeakMap<Instance, InstanceView>();
const originals = new WeakMap<object, Instance>();

function viewOfInstance(instance: Instance): InstanceView {
  const known = views.get(instance);
  if (known) return known;
  const { namespace, name, createdAt, state, cause } = instance;
  const nodes = freeze(
    instance.nodes.map(({ warnings, ...node }) => freeze(node)),
  );
  const view = freeze({
    namespace,
    name,
    createdAt,
    state,
    nodes,
    cause: cause === undefined ? undefined : nodes[cause],
  });
  views.set(instance, view);
  originals.set(view, instance);
  return view;
}

/** The instance that a view was copied from. */
export const originalOf = (view: unknown): Instance | undefined =>
  originals.get(Object(view));

function viewOfInstances(instances: InstanceSet): CheckView['instances'] {
  let unhealthy: readonly InstanceView[] | undefined;
  return freeze({
    counts: freeze(instances.counts),
    // Computed on first use, since many checks need only the counts.
    get unhealthy() {
      return (unhealthy ??= freeze(
        instances.notable
          .filter(({ state }) => state !== 'healthy')
          .map(viewOfInstance),
      ));
    },
  });
}

/** A frozen copy, which shares no object with the assessment. */
export function createCheckView(
  { api, view, instances, needs, clock }: CheckContext,
  estate: string,
  packages: EstatePackage[],
): CheckView {
  const { id, group, kind, settings } = api;
  return freeze({
    estate,
    // Only a check that reads the time runs again as time passes.
    get now() {
      return clock.now;
    },
    api: freeze({ id, group, kind, owner: settings.owner }),
    packages: freeze(
      packages
        .filter(({ name }) => needs.includes(name))
        .map(item => freeze({ ...item })),
    ),
    instances: view.errorOf(api) ? undefined : viewOfInstances(instances),
  });
}
