import { asMappings, at, type Mapping } from '../util/json/values';

/** The package revision that owns an object or, failing that, its controller. */
export function controllerOf(
  object: Mapping,
): { kind: string; name: string } | undefined {
  const owners = asMappings(at(object, 'metadata', 'ownerReferences'));
  // On Crossplane 2, a ManagedResourceDefinition owns a provider's CRD beside the revision.
  const revisions = owners.filter(owner =>
    String(owner.kind).endsWith('Revision'),
  );
  const owner =
    revisions.find(o => o.controller) ??
    revisions[0] ??
    owners.find(o => o.controller);
  return owner && { kind: String(owner.kind), name: String(owner.name) };
}
