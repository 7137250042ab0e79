/**
 * Scaffolder actions that check and render requests for self-service Kubernetes APIs.
 *
 * @packageDocumentation
 */

export { scaffolderModuleApiReadiness as default } from './module';
