// A program written against 0.1.0. It names every export, and uses those that most programs need.
import * as cli from 'api-readiness';
import * as engine from 'api-readiness-engine';
import * as common from 'backstage-plugin-api-readiness-common';
import * as backend from 'backstage-plugin-api-readiness-backend';
import * as frontend from 'backstage-plugin-api-readiness';
import * as catalog from 'backstage-plugin-catalog-backend-module-api-readiness';
import * as scaffolder from 'backstage-plugin-scaffolder-backend-module-api-readiness';
import type { BackendFeature } from '@backstage/backend-plugin-api';

export {
  main,
} from 'api-readiness';

export {
  ACCESS_REVIEW_PATH, AccessReviewer, assessConfirmed, assessEstate, Assessor, buildForm,
  buildPlatform, buildQueue, chooseEvictions, Chronicle, composeNotices, conclude, contentOf,
  createMask, createRedactor, decodeText, definitionsIn, didYouMean, draftDefect, draftRegister,
  DRY_RUN_QUERY, errorMessage, EstateSetupError, explain, explainInstance, failureAsMarkdown,
  FileSelector, fingerprint, giveWay, GrafanaObserver, holdsSecret, inClusterTransport,
  isOverridable, kubeconfigTransport, leastRole, likenessOfFailure, LiveEstate, loadDirectory,
  loadSnapshot, mergeFailures, parseRequests, planFor, planNotices, preflight, rbacObjectsIn,
  readinessOn, readIssue, readLiveEstate, readRepository, reassess, registerJsonSchema, reportApi,
  reportEstate, signalsOf, snapshotVersion, toSnapshot, unlessAborted, withDryRun, withEstateCheck,
  withLastGoodDefinitions, withStandings,
} from 'api-readiness-engine';
export type {
  ApiDefinition, AssessedEstate, AssessOptions, Change, ChronicleEntries, Circumstances, Desk,
  EstateAssessment, EstateReading, EstateStatus, EstateToAsk, ExplainOptions, Footing,
  InstanceChanges, Issue, KubeResponse, KubeTransport, LeastRole, LiveEstateOptions, Notice,
  Observation, ObservedStack, ParsedRecord, ParsedRegister, Platform, PlatformApi,
  PreflightContext, Proof, RbacObject, ReadPlan, Redactor, RepositoryContent, RepositoryReading,
  SeenProof, Sight, Signal, SourceFile, StoredReview, Timing, Told, VendorView,
} from 'api-readiness-engine';

export {
  ANNOTATION_API, ANNOTATION_ESTATE, ANNOTATION_REQUESTS, API_READINESS_PLUGIN_ID, apiQuerySchema,
  ApiReadinessClient, apiReadinessDetailsReadPermission, apiReadinessOverridePermission,
  apiReadinessPermissions, apiReadinessReadPermission, apiReadinessRefreshPermission,
  apiReadinessReviewPermission, apiSchema, apisQuerySchema, authoritySchema, countOf,
  criterionSchema, decisionSchema, decisionStatusSchema, defectSchema, describeCounts,
  describeProven, describeReason, diagnosisSchema, effectSchema, ESCALATION_LABELS,
  estateCheckSchema, estatePackageSchema, estateSchema, evidenceQuerySchema, explainInputSchema,
  exposureOf, factsOfDiagnosis, failureExportSchema, failureSchema, findingCodeSchema,
  findingDetailSchema, findingSchema, formatPath, formChoiceSchema, formFieldSchema,
  formQuerySchema, gitProviderSchema, historyQuerySchema, instanceCountsSchema, instanceNodeSchema,
  instanceSchema, instancesQuerySchema, instanceStateSchema, locationSchema, markdownCode,
  markdownFence, markdownText, MOST_MESSAGE_LENGTH, narrowingSchema, nodeStateSchema,
  openCriterionSchema, packageKindSchema, pageQuerySchema, pinInputSchema, pinSchema,
  platformStatusSchema, preflightInputSchema, preflightReasonSchema, preflightResultSchema,
  preparedRequestSchema, problemSchema, RBAC_WILL_NOT_FIX, readAllPages, readinessSchema,
  recordSchema, recordsQuerySchema, repositorySchema, requestFormSchema, RESOURCE_TYPE_SCOPE,
  REVIEW_REASON_LABELS, reviewInputSchema, reviewItemSchema, reviewOutcomeSchema,
  reviewReasonSchema, reviewSchema, reviewsQuerySchema, reviewStandingSchema, reviewTypeSchema,
  runningPackageSchema, shortVersion, sourceErrorSchema, spanSchema, submissionSchema,
  VERDICT_LABELS, verdictSchema,
} from 'backstage-plugin-api-readiness-common';
export type {
  Api, ApiReadinessClientOptions, ApisQuery, Authority, Criterion, Decision, DecisionStatus,
  Defect, Diagnosis, Effect, Estate, EstateCheck, EstatePackage, EvidenceQuery, ExplainInput,
  Failure, FailureExport, Finding, FindingCode, FindingDetail, FormChoice, FormField, GitProvider,
  HistoryQuery, Instance, InstanceCounts, InstanceNode, InstancesQuery, InstanceState, Narrowing,
  NodeState, OpenCriterion, PackageKind, Page, PageQuery, Pin, PlatformRecord, PlatformStatus,
  PreflightInput, PreflightReason, PreflightResult, PreparedRequest, Problem, Readiness,
  RecordsQuery, Repository, RequestForm, RequestOptions, Review, ReviewInput, ReviewItem,
  ReviewOutcome, ReviewReason, ReviewsQuery, ReviewStanding, ReviewType, RunningPackage,
  SourceError, Span, Submission, Verdict, Location,
} from 'backstage-plugin-api-readiness-common';

export {
  apiReadinessConditions, createApiReadinessConditionalDecision, default as backendDefault,
} from 'backstage-plugin-api-readiness-backend';
export type {
  DetailsFilter, DetailsScope,
} from 'backstage-plugin-api-readiness-backend';

export {
  apiReadinessApiRef, ApiReadinessEstatePickerExtension, ApiReadinessManifestExtension,
  ApiReadinessOverrideExtension, ApiReadinessPage, apiReadinessPlugin,
  ApiReadinessRequestExtension, EntityApiReadinessCard, EntityApiReadinessContent,
  isApiReadinessAvailable, default as frontendDefault,
} from 'backstage-plugin-api-readiness';
export type {
  ApiReadinessApi,
} from 'backstage-plugin-api-readiness';

export {
  default as catalogDefault,
} from 'backstage-plugin-catalog-backend-module-api-readiness';

export {
  default as scaffolderDefault,
} from 'backstage-plugin-scaffolder-backend-module-api-readiness';

export const features: BackendFeature[] = [backend.default, catalog.default, scaffolder.default];
export const run: () => Promise<void> = cli.main;

export const decision = backend.createApiReadinessConditionalDecision(
  common.apiReadinessDetailsReadPermission,
  {
    anyOf: [
      backend.apiReadinessConditions.inEstate({ estates: ['lab'] }),
      backend.apiReadinessConditions.inNamespace({ namespaces: ['team'] }),
      backend.apiReadinessConditions.isApiOwner({ claims: ['group:default/storage'] }),
    ],
  },
);

export const client: frontend.ApiReadinessApi = new common.ApiReadinessClient({
  discoveryApi: { getBaseUrl: async id => `http://localhost/api/${id}` },
});

export async function blockedOn(estate: string): Promise<string[]> {
  const apis: common.Api[] = await common.readAllPages(page => client.listApis(page));
  return apis
    .filter(api => api.estates[estate].verdict === 'blocked')
    .flatMap(api => api.estates[estate].findings)
    .map(({ code, message, next }) => `${code} ${message} ${next}`);
}

export async function endorseAll(): Promise<void> {
  for (const { id, contentHash } of (await client.listReviews({ scope: 'all' })).items)
    await client.addReview({ subject: id, contentHash, outcome: 'endorsed' });
}

export async function judge(files: engine.SourceFile[], snapshot: string, request: unknown) {
  const redact = engine.createRedactor();
  const content = await engine.readRepository('platform', files, redact);
  const platform = engine.buildPlatform([{ name: 'platform', content }]);
  const reading = await engine.loadSnapshot(snapshot, engine.planFor(platform), redact);
  if ('error' in reading) throw new Error(reading.error.message);
  const { observation } = reading;
  const { assessment } = engine.assessEstate({ estate: 'lab', platform, observation, now: new Date() });
  const estate: engine.EstateStatus = { name: 'lab', source: 'snapshot', assessment };
  const definitions = engine.definitionsIn(observation);
  const apis: common.Api[] = platform.apis.map(api => engine.reportApi(api, platform, [estate]));
  const result: common.PreflightResult = engine.preflight(request, { platform, estate, definitions, redact });
  const diagnosis: common.Diagnosis = engine.explain('Forbidden', { redact });
  return { apis, result, diagnosis };
}
