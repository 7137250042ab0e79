export { apiReadinessModuleExample as default } from './module';
