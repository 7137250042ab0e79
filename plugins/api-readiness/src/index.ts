/**
 * Shows whether each self-service Kubernetes API is usable on each estate.
 *
 * @packageDocumentation
 */

export { apiReadinessApiRef, type ApiReadinessApi } from './api';
export { isApiReadinessAvailable, isApiReferenceAvailable } from './entity';
export {
  apiReadinessPlugin,
  ApiReadinessPage,
  EntityApiReadinessCard,
  EntityApiReadinessContent,
  EntityApiReferenceContent,
} from './legacy';
export * from './legacyFields';
export { default } from './plugin';
