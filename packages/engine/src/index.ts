/**
 * Judges whether a self-service Kubernetes API is usable on an estate.
 *
 * @packageDocumentation
 */

export { AccessReviewer } from './verdicts/access/AccessReviewer';
export { ActionRefusal } from './changes/actions/ActionRefusal';
export { problemsAfter, withFile } from './changes/actions/effects';
export {
  affectedApis,
  verdictEffects,
  withComposers,
  type VerdictEffects,
} from './changes/actions/verdictEffects';
export { withKnownDefects } from './history/evidence/signature';
export { errorPattern } from './util/strings/errorPattern';
export { patchOf } from './changes/actions/patch';
export { apisOf, ownersByApi, planAction } from './changes/actions/planAction';
export {
  hasRbacDenial,
  withEstateCheck,
  type EstateToAsk,
} from './verdicts/causes/checkOnEstate';
export {
  explain,
  explainInstance,
  type ExplainOptions,
} from './verdicts/causes/explain';
export {
  namespacesIn,
  type EstateNamespaces,
} from './verdicts/access/namespaces';
export { rbacObjectsIn, type RbacObject } from './verdicts/access/Rbac';
export {
  assessConfirmed,
  assessEstate,
  definitionsIn,
  reassess,
  uninstalledIn,
  type AssessedEstate,
  type AssessOptions,
} from './verdicts/assessEstate';
export { Assessor, type AssessmentInput } from './verdicts/Assessor';
export { fatesOf } from './verdicts/trees/fates';
export { withMistakes } from './verdicts/mistakes';
export type { InstanceChanges } from './verdicts/InstanceChangeTracker';
export { type Capped, type PastCap } from './verdicts/capDetails';
export { incidentIdOfInstance } from './verdicts/failuresByCause';
export {
  apiForReader,
  incidentForReader,
  withoutDeliveryMessage,
} from './verdicts/forReader';
export {
  readinessOn,
  reportApi,
  reportEstate,
  reportIncidents,
} from './verdicts/report';
export type {
  AssessmentExtensions,
  EstateAssessment,
  EstateStatus,
  KnownPart,
  Grounds,
  VerdictBasis,
  Reader,
  Proof,
} from './verdicts/types';
export {
  createMask,
  draftDefect,
  failureAsMarkdown,
} from './history/evidence/exportFailure';
export {
  HistoryRecorder,
  type HistoryEntries,
} from './history/HistoryRecorder';
export {
  failureId,
  failureGroupKey,
  mergeFailures,
} from './history/evidence/failures';
export {
  composeNotices,
  planNotices,
  type Notice,
  type Signal,
  type NotificationState,
} from './history/notifications/notices';

export { withSpanChanges } from './history/spanChanges';
export { totalsAt } from './history/totals/figures';
export { Ledger, type StoredSeries } from './history/totals/Ledger';
export {
  byReliability,
  Reporter,
  type Period,
  type SeriesTotals,
} from './history/totals/report';
export {
  Series,
  type SeriesState,
  type SeriesUpdate,
} from './history/totals/Series';
export {
  dayOf,
  rewoundTo,
  withStanding,
  type DayTotals,
} from './history/totals/totals';
export { titleOfCause } from './verdicts/causes/titleOfCause';
export { unknownSpans } from './history/spans';
export { seenAtOf } from './verdicts/report';
export type { SeenProof } from './history/evidence/proofs';
export {
  buildQueue,
  withReviewStatus,
  type ReviewContext,
  type StoredReview,
} from './history/reviews/queue';
export {
  storedKeysOf,
  subjectsOf,
  type ReviewSubject,
} from './history/reviews/subjects';
export { buildInbox, ownedApis } from './history/inbox/buildInbox';
export { afterLook, withChanges, type Looks } from './history/inbox/looks';
export { isOwnedBy, type Owner } from './history/inbox/owner';
export type { InboxFacts } from './history/inbox/types';
export { nextMonday, weeklyNotice } from './history/inbox/weekly';
export type { Readers } from './history/reviews/readers';
export { recordReview } from './history/reviews/recordReview';
export { signalsOf, silentKeysOf } from './history/notifications/signals';
export { leastRole, type LeastRole } from './verdicts/leastRole';
export {
  inClusterTransport,
  kubeconfigTransport,
} from './estates/live/kubeconfig';
export { Connections } from './estates/live/connection/Connections';
export type { Prompts } from './estates/live/signIn/runPlugin';
export {
  LiveEstate,
  readLiveEstate,
  type LiveEstateOptions,
} from './estates/live/LiveEstate';
export {
  EstateSetupError,
  readOnlyTransport,
  type KubeRequest,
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
export { planFor, setupOnly, withoutRules } from './verdicts/planFor';
export {
  definitionsBeyondGit,
  needsSameReading,
  settlePlatform,
} from './verdicts/settlePlatform';
export { profileOf } from './repository/profiles/profile';
export { searchApis, type FoundApi } from './repository/search/searchApis';
export { toSnapshot } from './estates/snapshots/format';
export { loadSnapshot, snapshotVersion } from './estates/snapshots/load';
export { buildPlatform, platformSteps } from './repository/buildPlatform';
export type { ApiDefinition } from './model/definitions';
export { loadDirectory } from './repository/directory';
export { fromJsonLines, toJsonLines } from './util/json/lines';
export {
  RepositoryParser,
  type ParsedRepository,
} from './repository/threads/RepositoryParser';
export {
  FileSelector,
  isCompositionCode,
  isManifest,
  isRenderingInput,
} from './repository/files';
export type { EstateOverlay } from './repository/rendering/estateNames';
export { additions } from './changes/additions';
export { compareOnEstate } from './changes/compareOnEstate';
export { definitionEdits } from './changes/definitionEdits';
export { changedSupport, supportChanges } from './changes/support';
export { withDropped } from './changes/dropped';
export { planForBoth, settleSides } from './changes/plan';
export { withUnreadFiles } from './changes/unreadFiles';
export { loadCommit } from './repository/commit';
export { RequestChanges } from './changes/schemas/RequestChanges';
export { about, notChecked, pairApis, type Sides } from './changes/sides';
export {
  renderRepository,
  type RenderOptions,
} from './repository/rendering/renderRepository';
export { createRenderCache } from './repository/rendering/Runner';
export {
  contentOf,
  createRepositoryReader,
  readRepository,
} from './repository/readRepository';
export { openCheckoutHistory } from './repository/git/checkoutHistory';
export {
  GitCheckout,
  HistoryError,
  type FileAtCommit,
} from './repository/git/GitCheckout';
export type { Commit, HistorySource } from './repository/git/HistorySource';
export {
  readPinHistories,
  type PinHistories,
} from './repository/pins/readPinHistories';
export type { Issue } from './repository/records/readIssue';
export type { ParsedRecord } from './repository/records/types';
export { draftRegister } from './repository/draftRegister';
export type { ParsedRegister } from './repository/register/parse';
export { platformOn, withUnknownEstates } from './repository/limitedDefects';
export { registerJsonSchema } from './repository/register/schema';
export type {
  Platform,
  PlatformApi,
  RepositoryContent,
  RepositoryReading,
  SourceFile,
} from './repository/types';
export { withLastGoodDefinitions } from './repository/unreadKinds';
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
export { KUSTOMIZATION_NAMES } from './repository/rendering/kustomizeJob';
export { unifiedDiff } from './util/strings/unifiedDiff';
export { YamlEditError } from './util/yaml/editYaml';
export { buildForm } from './requests/form/buildForm';
export type { FormContext } from './requests/form/shapeForm';
export { objectKey } from './model/EstateView';
export { isContested, isMergedCreate } from './requests/tracking/requester';
export { groupKindOf, isSameKind } from './model/kinds';
export { instanceNamedBy, serves } from './requests/identity';
export { buildReference } from './requests/reference/buildReference';
export type { StoredExample } from './repository/types';
export { parseRequests } from './requests/manifest';
export {
  conclude,
  preflight,
  type PreflightContext,
} from './requests/preflight';
export { decodeFile, decodeText } from './util/strings/decodeText';
export { fingerprint } from './util/json/fingerprint';
export {
  hasSignature,
  didYouMean,
  shorten,
  listOf,
} from './util/strings/phrases';
export {
  BUILT_IN_RULES_VERSION,
  createRedactor,
  holdsSecret,
  patternsOf,
  redactBuiltIn,
  type Redactor,
} from './util/redaction/redact';
export { createPatternRedactor } from './util/redaction/configured';
export { hideFreeText } from './util/redaction/freeText';
export { MARK } from './util/redaction/mark';
export { memoize } from './util/runtime/memoize';
export { isThreadFor, startThread } from './util/runtime/threads';
export { inSlices, yieldToEventLoop } from './util/runtime/timeSlices';
export {
  asMapping,
  asString,
  at,
  errorMessage,
  mapStrings,
  stringsIn,
} from './util/json/values';
export {
  GrafanaObserver,
  type ObservedStack,
} from './verdicts/vendors/grafana/GrafanaObserver';
export type { VendorView } from './verdicts/trees/vendor';
export { EstateObservers, picksOf } from './verdicts/vendors/EstateObservers';
export type {
  ObserverView,
  VendorObserver,
  VendorResource,
} from './verdicts/vendors/types';
export type {
  CheckFinding,
  CheckView,
  InstanceView,
  ReadinessCheck,
} from './verdicts/moduleCheckTypes';
export type { Cause } from './verdicts/causes/moduleCauses';
export { ExtensionRegistry } from './verdicts/ExtensionRegistry';
export {
  MAX_ISSUES,
  RecordSourceReader,
  type RecordSource,
} from './repository/records/RecordSourceReader';
export {
  estateAsHub,
  hubReadingOf,
  type Hub,
  type HubContext,
  type HubReading,
} from './ecosystems/delivery/hubs';
export { HUB_PLAN } from './estates/plan';
export { deliveryReasons } from './requests/deliveryReasons';
export { folderReasons, requestFolderOf } from './requests/folders';
export { chooseEvictions } from './history/evidence/evictions';
export { hideInContent, hideInFailure } from './history/evidence/redactAgain';
export { hideInReview } from './history/reviews/hideInReview';

export { carriedKey, lastStateOf } from './history/notifications/notices';
export { redactError } from './util/redaction/redact';
export type { CompareOptions } from './changes/compareVerdicts';
