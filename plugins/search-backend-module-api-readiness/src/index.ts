/**
 * Puts APIs and their decisions in Backstage's Search.
 *
 * @packageDocumentation
 */

export { searchModuleApiReadiness as default } from './module';
