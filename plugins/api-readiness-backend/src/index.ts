/**
 * Gathers the readiness of self-service Kubernetes APIs on each estate.
 *
 * @packageDocumentation
 */

export { apiReadinessPlugin as default } from './plugin';
export {
  apiReadinessConditions,
  createApiReadinessConditionalDecision,
  type DetailsFilter,
  type DetailsScope,
} from './permissions/rules';
