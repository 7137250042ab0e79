import type { DeleteRule } from 'backstage-plugin-api-readiness-common/internal';
import { isMapping, type Mapping } from '../../util/json/values';

/** The values of the older `managementPolicy` that leave the external resource alone. */
const KEEPS = /^(?:Observe(?:Only|CreateUpdate)?|OrphanOnDelete)$/;

/**
 * What a managed resource's policies say about its external resource, as crossplane-runtime's `ShouldDelete` reads
 * them. The API server fills in a default for each, so an object that has neither says nothing.
 */
export function deleteRuleOf({ spec }: Mapping): DeleteRule | undefined {
  if (!isMapping(spec) || !(spec.forProvider || spec.providerConfigRef))
    return undefined;
  const { deletionPolicy, managementPolicy, managementPolicies } = spec;
  const isOrphaned = deletionPolicy === 'Orphan';
  if (Array.isArray(managementPolicies)) {
    if (managementPolicies.length === 0) return 'no-actions';
    if (managementPolicies.includes('Delete'))
      return isOrphaned ? 'delete-despite-orphan' : 'delete';
    if (!managementPolicies.includes('*')) return 'no-delete';
  } else if (KEEPS.test(String(managementPolicy))) {
    return 'no-delete';
  } else if (!isOrphaned && deletionPolicy !== 'Delete') {
    return undefined;
  }
  return isOrphaned ? 'orphan' : 'delete';
}
