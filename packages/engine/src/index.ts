/**
 * Judges whether a self-service Kubernetes API is usable on an estate.
 *
 * @packageDocumentation
 */

export { AccessReviewer } from './access/AccessReviewer';
export { ActionRefusal } from './actions/ActionRefusal';
export {
  affectedApis,
  problemsAfter,
  verdictEffects,
  withFile,
  type VerdictEffects,
} from './actions/effects';
export { patchOf } from './actions/patch';
export { apisOf, ownersByApi, planAction } from './actions/planAction';
export {
  hasRbacDenial,
  withEstateCheck,
  type EstateToAsk,
} from './causes/checkOnEstate';
export {
  explain,
  explainInstance,
  type ExplainOptions,
} from './causes/explain';
export { namespacesIn, type EstateNamespaces } from './access/namespaces';
export { rbacObjectsIn, type RbacObject } from './access/Rbac';
export {
  assessConfirmed,
  assessEstate,
  definitionsIn,
  reassess,
  uninstalledIn,
  type AssessedEstate,
  type AssessOptions,
} from './assessment/assessEstate';
export { Assessor, type AssessmentInput } from './assessment/Assessor';
export type { InstanceChanges } from './assessment/InstanceChangeTracker';
export { readableDetails } from './assessment/capDetails';
export { withNamedStep, withNamedSteps } from './assessment/namedSteps';
export {
  readinessOn,
  reportApi,
  reportEstate,
  reportIncidents,
} from './assessment/report';
export type {
  AssessmentExtensions,
  EstateAssessment,
  EstateStatus,
  VerdictBasis,
  Reader,
  Proof,
} from './assessment/types';
export {
  createMask,
  draftDefect,
  failureAsMarkdown,
} from './evidence/exportFailure';
export {
  HistoryRecorder,
  type HistoryEntries,
} from './history/HistoryRecorder';
export { failureId, failureGroupKey, mergeFailures } from './evidence/failures';
export {
  composeNotices,
  planNotices,
  type Notice,
  type Signal,
  type NotificationState,
} from './notifications/notices';
export { unknownSpans } from './history/spans';
export { seenAtOf } from './assessment/report';
export type { SeenProof } from './evidence/proofs';
export {
  buildQueue,
  withReviewStatus,
  type ReviewContext,
  type StoredReview,
} from './reviews/queue';
export type { Readers } from './reviews/readers';
export { recordReview } from './reviews/recordReview';
export { signalsOf, silentKeysOf } from './notifications/signals';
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
  ObservationUpdate,
} from './model/observation';
export { type ReadPlan } from './estates/plan';
export { planFor } from './assessment/planFor';
export {
  definitionsBeyondGit,
  needsSameReading,
  settlePlatform,
} from './estates/settlePlatform';
export { searchApis } from './platform/searchApis';
export { toSnapshot } from './estates/snapshots/format';
export { loadSnapshot, snapshotVersion } from './estates/snapshots/load';
export { buildPlatform, platformSteps } from './platform/buildPlatform';
export type { ApiDefinition } from './model/definitions';
export { loadDirectory } from './platform/directory';
export { fromJsonLines, toJsonLines } from './json/lines';
export {
  RepositoryParser,
  type ParsedRepository,
} from './platform/threads/RepositoryParser';
export { FileSelector, isManifest, isRenderingInput } from './platform/files';
export type { EstateOverlay } from './platform/rendering/estateNames';
export { additions } from './changes/additions';
export {
  compareOnEstate,
  type CompareOptions,
} from './changes/compareOnEstate';
export { withDropped } from './changes/dropped';
export { planForBoth, settleSides } from './changes/plan';
export { withUnreadFiles } from './changes/unreadFiles';
export { loadCommit } from './platform/commit';
export { RequestChanges } from './changes/schemas/RequestChanges';
export { about, notChecked, pairApis, type Sides } from './changes/sides';
export {
  renderRepository,
  type RenderOptions,
} from './platform/rendering/renderRepository';
export { createRenderCache } from './platform/rendering/Runner';
export { contentOf, readRepository } from './platform/readRepository';
export { openCheckoutHistory } from './git/checkoutHistory';
export { HistoryError, type FileAtCommit } from './git/GitCheckout';
export type { Commit, HistorySource } from './git/HistorySource';
export {
  readPinHistories,
  type PinHistories,
} from './platform/pins/readPinHistories';
export { readIssue, type Issue } from './platform/records/readIssue';
export type { ParsedRecord } from './platform/records/types';
export { draftRegister } from './platform/draftRegister';
export type { ParsedRegister } from './platform/register/parse';
export { withUnknownEstates } from './platform/limitedDefects';
export { registerJsonSchema } from './platform/register/schema';
export type {
  Platform,
  PlatformApi,
  RepositoryContent,
  RepositoryReading,
  SourceFile,
} from './platform/types';
export { withLastGoodDefinitions } from './platform/unreadKinds';
export { noteSighting, progressOf, withoutDetails } from './requests/progress';
export { kustomizationsAbove } from './requests/tracking/kustomizationsAbove';
export type { RequestFacts, RequestRecord } from './requests/tracking/types';
export { withDryRun } from './requests/dryRun';
export {
  findManifest,
  type FoundManifest,
  type InstanceName,
} from './requests/editManifest';
export {
  addResource,
  newKustomization,
  removeResource,
  resourceChanges,
  resourcesOf,
} from './requests/kustomization';
export { KUSTOMIZATION_NAMES } from './platform/rendering/kustomizeJob';
export { unifiedDiff } from './strings/unifiedDiff';
export { YamlEditError } from './yaml/editYaml';
export { buildForm } from './requests/form/buildForm';
export { objectKey } from './model/EstateView';
export { isContested, isMergedCreate } from './requests/tracking/requester';
export { groupKindOf } from './model/kinds';
export { instanceNamedBy, serves } from './requests/identity';
export { parseRequests } from './requests/manifest';
export {
  conclude,
  preflight,
  type PreflightContext,
} from './requests/preflight';
export { decodeFile, decodeText } from './strings/decodeText';
export { fingerprint } from './json/fingerprint';
export { containsLoosely, didYouMean, listOf } from './strings/phrases';
export {
  BUILT_IN_RULES_VERSION,
  createRedactor,
  holdsSecret,
  partsOf,
  redactBuiltIn,
  type Redactor,
} from './redaction/redact';
export { createPatternRedactor } from './redaction/configured';
export { hideFreeText } from './redaction/freeText';
export { MARK } from './redaction/mark';
export { memoize } from './runtime/memoize';
export { inSlices, yieldToEventLoop } from './runtime/timeSlices';
export {
  asMapping,
  asString,
  at,
  errorMessage,
  mapStrings,
  stringsIn,
} from './json/values';
export {
  GrafanaObserver,
  type ObservedStack,
} from './vendors/grafana/GrafanaObserver';
export type { VendorView } from './estates/trees/vendor';
export { EstateObservers } from './vendors/EstateObservers';
export type {
  ObserverView,
  VendorObserver,
  VendorResource,
} from './vendors/types';
export type {
  CheckFinding,
  CheckView,
  InstanceView,
  ReadinessCheck,
} from './assessment/moduleCheckTypes';
export type { Cause } from './causes/table';
export { ExtensionRegistry } from './extensions/ExtensionRegistry';
export {
  MAX_ISSUES,
  RecordSourceReader,
  type RecordSource,
} from './platform/records/RecordSourceReader';
export { deliveryOfPath } from './delivery/judgeDelivery';
export { chooseEvictions } from './evidence/evictions';
export { hideInContent, hideInFailure } from './evidence/redactAgain';
export { hideInReview } from './reviews/hideInReview';

export { carriedKey, lastStateOf } from './notifications/notices';
export { redactError } from './redaction/redact';
