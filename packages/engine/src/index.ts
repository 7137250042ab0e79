/**
 * Judges whether a self-service Kubernetes API is usable on an estate.
 *
 * @packageDocumentation
 */

export { AccessReviewer } from './access/AccessReviewer';
export { withEstateCheck, type EstateToAsk } from './access/checkOnEstate';
export {
  explain,
  explainInstance,
  type ExplainOptions,
} from './access/explain';
export { rbacObjectsIn, type RbacObject } from './access/Rbac';
export {
  assessConfirmed,
  assessEstate,
  definitionsIn,
  reassess,
  type AssessedEstate,
  type AssessOptions,
} from './assessment/assessEstate';
export {
  Assessor,
  type Circumstances,
  type InstanceChanges,
} from './assessment/Assessor';
export { readinessOn, reportApi, reportEstate } from './assessment/report';
export type {
  EstateAssessment,
  EstateStatus,
  Footing,
  Proof,
} from './assessment/types';
export {
  createMask,
  draftDefect,
  failureAsMarkdown,
} from './desk/exportFailure';
export { Chronicle, type ChronicleEntries } from './desk/Chronicle';
export {
  chooseEvictions,
  likenessOfFailure,
  mergeFailures,
} from './desk/failures';
export {
  composeNotices,
  planNotices,
  type Notice,
  type Signal,
  type Told,
} from './desk/notices';
export type { SeenProof } from './desk/proofs';
export {
  buildQueue,
  withStandings,
  type Desk,
  type StoredReview,
} from './desk/queue';
export { signalsOf } from './desk/signals';
export { leastRole, type LeastRole } from './estates/leastRole';
export {
  inClusterTransport,
  kubeconfigTransport,
} from './estates/live/kubeconfig';
export {
  LiveEstate,
  readLiveEstate,
  type LiveEstateOptions,
} from './estates/live/LiveEstate';
export {
  ACCESS_REVIEW_PATH,
  DRY_RUN_QUERY,
  EstateSetupError,
  type KubeResponse,
  type KubeTransport,
} from './estates/live/transport';
export { unlessAborted } from './estates/live/waiting';
export type { Timing } from './estates/live/timing';
export type {
  Change,
  EstateReading,
  Observation,
  Sight,
} from './estates/observation';
export { planFor, type ReadPlan } from './estates/plan';
export { toSnapshot } from './estates/snapshots/format';
export { loadSnapshot, snapshotVersion } from './estates/snapshots/load';
export { buildPlatform } from './platform/buildPlatform';
export type { ApiDefinition } from './platform/definitions';
export { loadDirectory } from './platform/directory';
export { FileSelector } from './platform/files';
export { contentOf, readRepository } from './platform/readRepository';
export { readIssue, type Issue } from './platform/records/readIssue';
export type { ParsedRecord } from './platform/records/types';
export { draftRegister } from './platform/register/draft';
export type { ParsedRegister } from './platform/register/parse';
export { registerJsonSchema } from './platform/register/schema';
export type {
  Platform,
  PlatformApi,
  RepositoryContent,
  RepositoryReading,
  SourceFile,
} from './platform/types';
export { withLastGoodDefinitions } from './platform/unreadKinds';
export { withDryRun } from './requests/dryRun';
export { buildForm } from './requests/form/buildForm';
export { parseRequests } from './requests/manifest';
export {
  conclude,
  isOverridable,
  preflight,
  type PreflightContext,
} from './requests/preflight';
export { decodeText } from './text/decode';
export { fingerprint } from './text/hash';
export { didYouMean } from './text/phrases';
export { createRedactor, holdsSecret, type Redactor } from './text/redact';
export { giveWay } from './text/slices';
export { errorMessage } from './text/values';
export {
  GrafanaObserver,
  type ObservedStack,
} from './vendors/grafana/GrafanaObserver';
export type { VendorView } from './estates/trees/vendor';
