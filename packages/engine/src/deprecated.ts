// Names that 0.1.0 exported and that are no longer public. They keep working.
/* eslint-disable @typescript-eslint/no-redeclare -- A class is both a value and a type. */
import type { PreflightReason } from 'backstage-plugin-api-readiness-common';
import { isOverridable as commonIsOverridable } from 'backstage-plugin-api-readiness-common/internal';
import * as internal from './internal';

/** @deprecated Internal. @public */
export const ACCESS_REVIEW_PATH: typeof internal.ACCESS_REVIEW_PATH =
  internal.ACCESS_REVIEW_PATH;
/** @deprecated Internal. @public */
export const AccessReviewer: typeof internal.AccessReviewer =
  internal.AccessReviewer;
/** @deprecated Internal. @public */
export type AccessReviewer = internal.AccessReviewer;
/** @deprecated Internal. @public */
export type ApiDefinition = internal.ApiDefinition;
/** @deprecated Internal. @public */
export const assessConfirmed: typeof internal.assessConfirmed =
  internal.assessConfirmed;
/** @deprecated Internal. @public */
export const Assessor: typeof internal.Assessor = internal.Assessor;
/** @deprecated Internal. @public */
export type Assessor = internal.Assessor;
/** @deprecated Internal. @public */
export const buildForm: typeof internal.buildForm = internal.buildForm;
/** @deprecated Internal. @public */
export const buildQueue: typeof internal.buildQueue = internal.buildQueue;
/** @deprecated Internal. @public */
export type Change = internal.Change;
/** @deprecated Internal. @public */
export const chooseEvictions: typeof internal.chooseEvictions =
  internal.chooseEvictions;
/** @deprecated Internal. @public */
export const Chronicle: typeof internal.HistoryRecorder =
  internal.HistoryRecorder;
/** @deprecated Internal. @public */
export type Chronicle = internal.HistoryRecorder;
/** @deprecated Internal. @public */
export type ChronicleEntries = internal.HistoryEntries;
/** @deprecated Internal. @public */
export type Circumstances = internal.AssessmentInput;
/** @deprecated Internal. @public */
export const composeNotices: typeof internal.composeNotices =
  internal.composeNotices;
/** @deprecated Internal. @public */
export const conclude: typeof internal.conclude = internal.conclude;
/** @deprecated Internal. @public */
export const createMask: typeof internal.createMask = internal.createMask;
/** @deprecated Internal. @public */
export const decodeText: typeof internal.decodeText = internal.decodeText;
/** @deprecated Internal. @public */
export const definitionsIn: typeof internal.definitionsIn =
  internal.definitionsIn;
/** @deprecated Internal. @public */
export type Desk = internal.ReviewContext;
/** @deprecated Internal. @public */
export const didYouMean: typeof internal.didYouMean = internal.didYouMean;
/** @deprecated Internal. @public */
export const draftDefect: typeof internal.draftDefect = internal.draftDefect;
/** @deprecated Internal. @public */
export const draftRegister: typeof internal.draftRegister =
  internal.draftRegister;
/** @deprecated Internal. @public */
export const DRY_RUN_QUERY: typeof internal.DRY_RUN_QUERY =
  internal.DRY_RUN_QUERY;
/** @deprecated Internal. @public */
export const errorMessage: typeof internal.errorMessage = internal.errorMessage;
/** @deprecated Internal. @public */
export const EstateSetupError: typeof internal.EstateSetupError =
  internal.EstateSetupError;
/** @deprecated Internal. @public */
export type EstateSetupError = internal.EstateSetupError;
/** @deprecated Internal. @public */
export type EstateToAsk = internal.EstateToAsk;
/** @deprecated Internal. @public */
export const explainInstance: typeof internal.explainInstance =
  internal.explainInstance;
/** @deprecated Internal. @public */
export const failureAsMarkdown: typeof internal.failureAsMarkdown =
  internal.failureAsMarkdown;
/** @deprecated Internal. @public */
export const FileSelector: typeof internal.FileSelector = internal.FileSelector;
/** @deprecated Internal. @public */
export type FileSelector = internal.FileSelector;
/** @deprecated Internal. @public */
export const fingerprint: typeof internal.fingerprint = internal.fingerprint;
/** @deprecated Internal. @public */
export type Footing = internal.VerdictBasis;
/** @deprecated Internal. @public */
export const giveWay: typeof internal.yieldToEventLoop =
  internal.yieldToEventLoop;
/** @deprecated Internal. @public */
export const GrafanaObserver: typeof internal.GrafanaObserver =
  internal.GrafanaObserver;
/** @deprecated Internal. @public */
export type GrafanaObserver = internal.GrafanaObserver;
/** @deprecated Internal. @public */
export const holdsSecret: typeof internal.holdsSecret = internal.holdsSecret;
/** @deprecated Internal. @public */
export const inClusterTransport: typeof internal.inClusterTransport =
  internal.inClusterTransport;
/** @deprecated Internal. @public */
export type InstanceChanges = internal.InstanceChanges;
/** @deprecated Internal. @public */
export const isOverridable: (reason: PreflightReason) => boolean =
  commonIsOverridable;
/** @deprecated Internal. @public */
export type Issue = internal.Issue;
/** @deprecated Internal. @public */
export type KubeResponse = internal.KubeResponse;
/** @deprecated Internal. @public */
export const leastRole: typeof internal.leastRole = internal.leastRole;
/** @deprecated Internal. @public */
export type LeastRole = internal.LeastRole;
/** @deprecated Internal. @public */
export const likenessOfFailure: typeof internal.failureGroupKey =
  internal.failureGroupKey;
/** @deprecated Internal. @public */
export const LiveEstate: typeof internal.LiveEstate = internal.LiveEstate;
/** @deprecated Internal. @public */
export type LiveEstate = internal.LiveEstate;
/** @deprecated Internal. @public */
export type LiveEstateOptions = internal.LiveEstateOptions;
/** @deprecated Internal. @public */
export const mergeFailures: typeof internal.mergeFailures =
  internal.mergeFailures;
/** @deprecated Internal. @public */
export type Notice = internal.Notice;
/** @deprecated Internal. @public */
export type ObservedStack = internal.ObservedStack;
/** @deprecated Internal. @public */
export type ParsedRecord = internal.ParsedRecord;
/** @deprecated Internal. @public */
export type ParsedRegister = internal.ParsedRegister;
/** @deprecated Internal. @public */
export const parseRequests: typeof internal.parseRequests =
  internal.parseRequests;
/** @deprecated Internal. @public */
export const planNotices: typeof internal.planNotices = internal.planNotices;
/** @deprecated Internal. @public */
export type Proof = internal.Proof;
/** @deprecated Internal. @public */
export type RbacObject = internal.RbacObject;
/** @deprecated Internal. @public */
export const rbacObjectsIn: typeof internal.rbacObjectsIn =
  internal.rbacObjectsIn;
/** @deprecated Internal. @public */
export const readinessOn: typeof internal.readinessOn = internal.readinessOn;
/** @deprecated Internal. @public */
export const readIssue: typeof internal.readIssue = internal.readIssue;
/** @deprecated Internal. @public */
export const reassess: typeof internal.reassess = internal.reassess;
/** @deprecated Internal. @public */
export type SeenProof = internal.SeenProof;
/** @deprecated Internal. @public */
export type Sight = internal.ObservationUpdate;
/** @deprecated Internal. @public */
export type Signal = internal.Signal;
/** @deprecated Internal. @public */
export const signalsOf: typeof internal.signalsOf = internal.signalsOf;
/** @deprecated Internal. @public */
export const snapshotVersion: typeof internal.snapshotVersion =
  internal.snapshotVersion;
/** @deprecated Internal. @public */
export type StoredReview = internal.StoredReview;
/** @deprecated Internal. @public */
export type Timing = internal.Timing;
/** @deprecated Internal. @public */
export type Told = internal.NotificationState;
/** @deprecated Internal. @public */
export const unlessAborted: typeof internal.unlessAborted =
  internal.unlessAborted;
/** @deprecated Internal. @public */
export type VendorView = internal.VendorView;
/** @deprecated Internal. @public */
export const withDryRun: typeof internal.withDryRun = internal.withDryRun;
/** @deprecated Internal. @public */
export const withEstateCheck: typeof internal.withEstateCheck =
  internal.withEstateCheck;
/** @deprecated Internal. @public */
export const withLastGoodDefinitions: typeof internal.withLastGoodDefinitions =
  internal.withLastGoodDefinitions;
/** @deprecated Internal. @public */
export const withStandings: typeof internal.withReviewStatus =
  internal.withReviewStatus;
