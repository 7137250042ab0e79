// Names that 0.1.0 exported and that are no longer public. They keep working.
import * as internal from './internal';

/** @deprecated Internal. @public */
export const apiQuerySchema: typeof internal.apiQuerySchema =
  internal.apiQuerySchema;
/** @deprecated Internal. @public */
export const apiSchema: typeof internal.apiSchema = internal.apiSchema;
/** @deprecated Internal. @public */
export const apisQuerySchema: typeof internal.apisQuerySchema =
  internal.apisQuerySchema;
/** @deprecated Internal. @public */
export const authoritySchema: typeof internal.authoritySchema =
  internal.authoritySchema;
/** @deprecated Internal. @public */
export const countOf: typeof internal.countOf = internal.countOf;
/** @deprecated Internal. @public */
export const criterionSchema: typeof internal.criterionSchema =
  internal.criterionSchema;
/** @deprecated Internal. @public */
export const decisionSchema: typeof internal.decisionSchema =
  internal.decisionSchema;
/** @deprecated Internal. @public */
export const decisionStatusSchema: typeof internal.decisionStatusSchema =
  internal.decisionStatusSchema;
/** @deprecated Internal. @public */
export const defectSchema: typeof internal.defectSchema = internal.defectSchema;
/** @deprecated Internal. @public */
export const describeCounts: typeof internal.describeCounts =
  internal.describeCounts;
/** @deprecated Internal. @public */
export const describeProven: typeof internal.describeProven =
  internal.describeProven;
/** @deprecated Internal. @public */
export const describeReason: typeof internal.describeReason =
  internal.describeReason;
/** @deprecated Internal. @public */
export const diagnosisSchema: typeof internal.diagnosisSchema =
  internal.diagnosisSchema;
/** @deprecated Internal. @public */
export const effectSchema: typeof internal.effectSchema = internal.effectSchema;
/** @deprecated Internal. @public */
export const ESCALATION_LABELS: typeof internal.ESCALATION_LABELS =
  internal.ESCALATION_LABELS;
/** @deprecated Internal. @public */
export const estateCheckSchema: typeof internal.estateCheckSchema =
  internal.estateCheckSchema;
/** @deprecated Internal. @public */
export const estatePackageSchema: typeof internal.estatePackageSchema =
  internal.estatePackageSchema;
/** @deprecated Internal. @public */
export const estateSchema: typeof internal.estateSchema = internal.estateSchema;
/** @deprecated Internal. @public */
export const evidenceQuerySchema: typeof internal.evidenceQuerySchema =
  internal.evidenceQuerySchema;
/** @deprecated Internal. @public */
export const explainInputSchema: typeof internal.explainInputSchema =
  internal.explainInputSchema;
/** @deprecated Internal. @public */
export const exposureOf: typeof internal.exposureOf = internal.exposureOf;
/** @deprecated Internal. @public */
export const factsOfDiagnosis: typeof internal.factsOfDiagnosis =
  internal.factsOfDiagnosis;
/** @deprecated Internal. @public */
export const failureExportSchema: typeof internal.failureExportSchema =
  internal.failureExportSchema;
/** @deprecated Internal. @public */
export const failureSchema: typeof internal.failureSchema =
  internal.failureSchema;
/** @deprecated Internal. @public */
export const findingCodeSchema: typeof internal.findingCodeSchema =
  internal.findingCodeSchema;
/** @deprecated Internal. @public */
export const findingDetailSchema: typeof internal.findingDetailSchema =
  internal.findingDetailSchema;
/** @deprecated Internal. @public */
export const findingSchema: typeof internal.findingSchema =
  internal.findingSchema;
/** @deprecated Internal. @public */
export const formatPath: typeof internal.formatPath = internal.formatPath;
/** @deprecated Internal. @public */
export const formChoiceSchema: typeof internal.formChoiceSchema =
  internal.formChoiceSchema;
/** @deprecated Internal. @public */
export const formFieldSchema: typeof internal.formFieldSchema =
  internal.formFieldSchema;
/** @deprecated Internal. @public */
export const formQuerySchema: typeof internal.formQuerySchema =
  internal.formQuerySchema;
/** @deprecated Internal. @public */
export const gitProviderSchema: typeof internal.gitProviderSchema =
  internal.gitProviderSchema;
/** @deprecated Internal. @public */
export const historyQuerySchema: typeof internal.historyQuerySchema =
  internal.historyQuerySchema;
/** @deprecated Internal. @public */
export const instanceCountsSchema: typeof internal.instanceCountsSchema =
  internal.instanceCountsSchema;
/** @deprecated Internal. @public */
export const instanceNodeSchema: typeof internal.instanceNodeSchema =
  internal.instanceNodeSchema;
/** @deprecated Internal. @public */
export const instanceSchema: typeof internal.instanceSchema =
  internal.instanceSchema;
/** @deprecated Internal. @public */
export const instancesQuerySchema: typeof internal.instancesQuerySchema =
  internal.instancesQuerySchema;
/** @deprecated Internal. @public */
export const instanceStateSchema: typeof internal.instanceStateSchema =
  internal.instanceStateSchema;
/** @deprecated Internal. @public */
export const locationSchema: typeof internal.locationSchema =
  internal.locationSchema;
/** @deprecated Internal. @public */
export const markdownCode: typeof internal.markdownCode = internal.markdownCode;
/** @deprecated Internal. @public */
export const markdownFence: typeof internal.markdownFence =
  internal.markdownFence;
/** @deprecated Internal. @public */
export const markdownText: typeof internal.markdownText = internal.markdownText;
/** @deprecated Internal. @public */
export const MOST_MESSAGE_LENGTH: typeof internal.MAX_MESSAGE_LENGTH =
  internal.MAX_MESSAGE_LENGTH;
/** @deprecated Internal. @public */
export const narrowingSchema: typeof internal.narrowingSchema =
  internal.narrowingSchema;
/** @deprecated Internal. @public */
export const nodeStateSchema: typeof internal.nodeStateSchema =
  internal.nodeStateSchema;
/** @deprecated Internal. @public */
export const openCriterionSchema: typeof internal.openCriterionSchema =
  internal.openCriterionSchema;
/** @deprecated Internal. @public */
export const packageKindSchema: typeof internal.packageKindSchema =
  internal.packageKindSchema;
/** @deprecated Internal. @public */
export const pageQuerySchema: typeof internal.pageQuerySchema =
  internal.pageQuerySchema;
/** @deprecated Internal. @public */
export const pinInputSchema: typeof internal.pinInputSchema =
  internal.pinInputSchema;
/** @deprecated Internal. @public */
export const pinSchema: typeof internal.pinSchema = internal.pinSchema;
/** @deprecated Internal. @public */
export const platformStatusSchema: typeof internal.platformStatusSchema =
  internal.platformStatusSchema;
/** @deprecated Internal. @public */
export const preflightInputSchema: typeof internal.preflightInputSchema =
  internal.preflightInputSchema;
/** @deprecated Internal. @public */
export const preflightReasonSchema: typeof internal.preflightReasonSchema =
  internal.preflightReasonSchema;
/** @deprecated Internal. @public */
export const preflightResultSchema: typeof internal.preflightResultSchema =
  internal.preflightResultSchema;
/** @deprecated Internal. @public */
export const preparedRequestSchema: typeof internal.preparedRequestSchema =
  internal.preparedRequestSchema;
/** @deprecated Internal. @public */
export const problemSchema: typeof internal.problemSchema =
  internal.problemSchema;
/** @deprecated Internal. @public */
export const RBAC_WILL_NOT_FIX: typeof internal.RBAC_WILL_NOT_FIX =
  internal.RBAC_WILL_NOT_FIX;
/** @deprecated Internal. @public */
export const readinessSchema: typeof internal.readinessSchema =
  internal.readinessSchema;
/** @deprecated Internal. @public */
export const recordSchema: typeof internal.recordSchema = internal.recordSchema;
/** @deprecated Internal. @public */
export const recordsQuerySchema: typeof internal.recordsQuerySchema =
  internal.recordsQuerySchema;
/** @deprecated Internal. @public */
export const repositorySchema: typeof internal.repositorySchema =
  internal.repositorySchema;
/** @deprecated Internal. @public */
export const requestFormSchema: typeof internal.requestFormSchema =
  internal.requestFormSchema;
/** @deprecated Internal. @public */
export const REVIEW_REASON_LABELS: typeof internal.REVIEW_REASON_LABELS =
  internal.REVIEW_REASON_LABELS;
/** @deprecated Internal. @public */
export const reviewInputSchema: typeof internal.reviewInputSchema =
  internal.reviewInputSchema;
/** @deprecated Internal. @public */
export const reviewItemSchema: typeof internal.reviewItemSchema =
  internal.reviewItemSchema;
/** @deprecated Internal. @public */
export const reviewOutcomeSchema: typeof internal.reviewOutcomeSchema =
  internal.reviewOutcomeSchema;
/** @deprecated Internal. @public */
export const reviewReasonSchema: typeof internal.reviewReasonSchema =
  internal.reviewReasonSchema;
/** @deprecated Internal. @public */
export const reviewSchema: typeof internal.reviewSchema = internal.reviewSchema;
/** @deprecated Internal. @public */
export const reviewsQuerySchema: typeof internal.reviewsQuerySchema =
  internal.reviewsQuerySchema;
/** @deprecated Use `ReviewStatus`. @public */
export type ReviewStanding = internal.ReviewStatus;
/** @deprecated Internal. @public */
export const reviewStandingSchema: typeof internal.reviewStatusSchema =
  internal.reviewStatusSchema;
/** @deprecated Internal. @public */
export const reviewTypeSchema: typeof internal.reviewTypeSchema =
  internal.reviewTypeSchema;
/** @deprecated Internal. @public */
export const runningPackageSchema: typeof internal.runningPackageSchema =
  internal.runningPackageSchema;
/** @deprecated Internal. @public */
export const shortVersion: typeof internal.shortVersion = internal.shortVersion;
/** @deprecated Internal. @public */
export const sourceErrorSchema: typeof internal.sourceErrorSchema =
  internal.sourceErrorSchema;
/** @deprecated Internal. @public */
export const spanSchema: typeof internal.spanSchema = internal.spanSchema;
/** @deprecated Internal. @public */
export const submissionSchema: typeof internal.submissionSchema =
  internal.submissionSchema;
/** @deprecated Internal. @public */
export const VERDICT_LABELS: typeof internal.VERDICT_LABELS =
  internal.VERDICT_LABELS;
/** @deprecated Internal. @public */
export const verdictSchema: typeof internal.verdictSchema =
  internal.verdictSchema;
