import * as common from 'backstage-plugin-api-readiness-common/internal';

/** The schemas that the OpenAPI document names. Any other is written inline. */
export const SCHEMAS = {
  Api: common.apiSchema,
  Defect: common.defectSchema,
  Diagnosis: common.diagnosisSchema,
  Estate: common.estateSchema,
  ExplainInput: common.explainInputSchema,
  Failure: common.failureSchema,
  FailureExport: common.failureExportSchema,
  Finding: common.findingSchema,
  Overview: common.overviewSchema,
  PinInput: common.pinInputSchema,
  Review: common.reviewSchema,
  ReviewInput: common.reviewInputSchema,
  ReviewItem: common.reviewItemSchema,
  Span: common.spanSchema,
  FormField: common.formFieldSchema,
  Instance: common.instanceSchema,
  Narrowing: common.narrowingSchema,
  PlatformStatus: common.platformStatusSchema,
  PreflightInput: common.preflightInputSchema,
  PreflightReason: common.preflightReasonSchema,
  PreflightResult: common.preflightResultSchema,

  Proposal: common.proposalSchema,
  PublishInput: common.publishInputSchema,
  PublishResult: common.publishResultSchema,
  RequestPreview: common.requestPreviewSchema,
  RequestSource: common.requestSourceSchema,
  Readiness: common.readinessSchema,
  Record: common.recordSchema,
  RequestForm: common.requestFormSchema,
  SourceError: common.sourceErrorSchema,

  TrackedRequest: common.trackedRequestSchema,
  Verdict: common.verdictSchema,
};
