/**
 * Catalog entities for the APIs and estates of API Readiness.
 *
 * @packageDocumentation
 */

export { catalogModuleApiReadiness as default } from './module';
