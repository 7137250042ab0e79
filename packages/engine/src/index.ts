/**
 * Judges whether a self-service Kubernetes API is usable on an estate.
 *
 * @packageDocumentation
 */

export {
  assessEstate,
  buildPlatform,
  contentOf,
  createRedactor,
  explain,
  kubeconfigTransport,
  loadDirectory,
  loadSnapshot,
  planFor,
  preflight,
  readLiveEstate,
  readRepository,
  registerJsonSchema,
  reportApi,
  reportEstate,
  toSnapshot,
} from './internal';
export type { HealthRule } from './health/rules';
export type {
  AssessOptions,
  AssessedEstate,
  EstateAssessment,
  EstateReading,
  EstateStatus,
  ExplainOptions,
  KubeTransport,
  Observation,
  Platform,
  PlatformApi,
  PreflightContext,
  ReadPlan,
  Redactor,
  RepositoryContent,
  RepositoryReading,
  SourceFile,
} from './internal';
export * from './deprecated';
