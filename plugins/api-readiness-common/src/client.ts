import { RequestsClient } from './RequestsClient';
import type { RequestOptions } from './RestClient';
import type { Api } from './schemas/api';
import type { Diagnosis, ExplainInput } from './schemas/diagnosis';
import type { Estate } from './schemas/estate';
import type { Failure, FailureExport, Lane, Span } from './schemas/history';
import type { Incident } from './schemas/incident';
import type { Instance, InstanceRef } from './schemas/instance';
import type {
  Inventory,
  InventoryApi,
  InventoryQuery,
} from './schemas/inventory';
import type { Overview, OverviewQuery } from './schemas/overview';
import type {
  DefectDraft,
  DefectDraftQuery,
  OwnerAction,
  OwnerActionInput,
  OwnerActionPreview,
  OwnerActionResult,
  OwnerActionsStatus,
} from './schemas/ownerAction';
import type { PlatformStatus } from './schemas/platform';
import type {
  ApisQuery,
  EvidenceQuery,
  HistoryQuery,
  TimelineQuery,
  InstancesQuery,
  Page,
  PageQuery,
  RecordsQuery,
  ReviewsQuery,
  ScopeQuery,
} from './schemas/queries';
import type { PlatformRecord } from './schemas/record';
import type { Report, ReportQuery } from './schemas/report';
import type {
  Inbox,
  InboxLook,
  InboxQuery,
  WeeklyInbox,
} from './schemas/inbox';
import type { Review, ReviewInput, ReviewItem } from './schemas/review';

/** A client for the REST API, for the frontend and for other backend plugins. @public */
export class ApiReadinessClient extends RequestsClient {
  listApis(
    query: ApisQuery = {},
    options?: RequestOptions,
  ): Promise<Page<Api>> {
    return this.get('/apis', query, options);
  }

  getApi(id: string, options?: RequestOptions): Promise<Api> {
    return this.get(`/apis/${encodeURIComponent(id)}`, {}, options);
  }

  listEstates(
    query: PageQuery = {},
    options?: RequestOptions,
  ): Promise<Page<Estate>> {
    return this.get('/estates', query, options);
  }

  getEstate(name: string, options?: RequestOptions): Promise<Estate> {
    return this.get(`/estates/${encodeURIComponent(name)}`, {}, options);
  }

  listRecords(
    query: RecordsQuery = {},
    options?: RequestOptions,
  ): Promise<Page<PlatformRecord>> {
    return this.get('/records', query, options);
  }

  listInstances(
    query: InstancesQuery = {},
    options?: RequestOptions,
  ): Promise<Page<Instance>> {
    return this.get('/instances', query, options);
  }

  /** Lists instances without their state. The order is stable, so paging skips none. */
  listInstanceRefs(
    query: ScopeQuery = {},
    options?: RequestOptions,
  ): Promise<Page<InstanceRef>> {
    return this.get('/instance-refs', query, options);
  }

  /** Largest incident first. An estate that cannot be read has no incidents. */
  listIncidents(
    query: PageQuery = {},
    options?: RequestOptions,
  ): Promise<Page<Incident>> {
    return this.get('/incidents', query, options);
  }

  /** The data for the overview page, in one small response. */
  getOverview(
    query: OverviewQuery = {},
    options?: RequestOptions,
  ): Promise<Overview> {
    return this.get('/overview', query, options);
  }

  /** How reliable each API was, and how much it was used. */
  getReport(
    query: ReportQuery = {},
    options?: RequestOptions,
  ): Promise<Report> {
    return this.get('/report', query, options);
  }

  getPlatform(options?: RequestOptions): Promise<PlatformStatus> {
    return this.get('/platform', {}, options);
  }

  /** Cheap to poll. Read `listInventoryApis` only when its `digest` changes. */
  getInventory(options?: RequestOptions): Promise<Inventory> {
    return this.get('/inventory', {}, options);
  }

  listInventoryApis(
    query: InventoryQuery = {},
    options?: RequestOptions,
  ): Promise<Page<InventoryApi>> {
    return this.get('/inventory/apis', query, options);
  }

  /** Diagnoses an access-denied error. The message is neither stored nor logged. */
  async explain(
    input: ExplainInput,
    options?: RequestOptions,
  ): Promise<Diagnosis> {
    return this.post('/explain', input, options);
  }

  /** All that an owner has to do, the most harmful first. Reading it does not count as a look. */
  getInbox(query: InboxQuery = {}, options?: RequestOptions): Promise<Inbox> {
    return this.get('/inbox', query, options);
  }

  /** Records that the caller has seen the inbox, for their next visit's `changes`. */
  async lookAtInbox(
    input: InboxLook = {},
    options?: RequestOptions,
  ): Promise<void> {
    await this.post('/inbox/looks', input, options);
  }

  /** Fails with 409 if notifications are turned off. Cancelling always works. */
  async setWeeklyInbox(
    input: WeeklyInbox,
    options?: RequestOptions,
  ): Promise<void> {
    await this.post('/inbox/weekly', input, options);
  }

  /** The review queue, the most urgent first. */
  listReviews(
    query: ReviewsQuery = {},
    options?: RequestOptions,
  ): Promise<Page<ReviewItem>> {
    return this.get('/reviews', query, options);
  }

  /** Fails with 409 if the item has changed since it was read. */
  async addReview(
    input: ReviewInput,
    options?: RequestOptions,
  ): Promise<Review> {
    return this.post('/reviews', input, options);
  }

  listEvidence(
    query: EvidenceQuery = {},
    options?: RequestOptions,
  ): Promise<Page<Failure>> {
    return this.get('/evidence', query, options);
  }

  exportEvidence(id: string, options?: RequestOptions): Promise<FailureExport> {
    return this.get(`/evidence/${encodeURIComponent(id)}/export`, {}, options);
  }

  async pinEvidence(
    id: string,
    pinned: boolean,
    options?: RequestOptions,
  ): Promise<Failure> {
    return this.post(
      `/evidence/${encodeURIComponent(id)}/pin`,
      { pinned },
      options,
    );
  }

  /** Which APIs the caller may act on, and the actions whose pull requests are open. */
  getOwnerActions(options?: RequestOptions): Promise<OwnerActionsStatus> {
    return this.get('/owner-actions', {}, options);
  }

  /** Drafts a defect from a failure or an incident, with identifiers masked. */
  draftDefect(
    query: DefectDraftQuery,
    options?: RequestOptions,
  ): Promise<DefectDraft> {
    return this.get('/owner-actions/draft', query, options);
  }

  async previewOwnerAction(
    action: OwnerAction,
    options?: RequestOptions,
  ): Promise<OwnerActionPreview> {
    return this.post('/owner-actions/preview', { action }, options);
  }

  /** Opens the pull request, or finds the one that is open. A refusal is in the result. */
  async sendOwnerAction(
    input: OwnerActionInput,
    options?: RequestOptions,
  ): Promise<OwnerActionResult> {
    return this.post('/owner-actions', input, options);
  }

  /** Past verdicts, the newest first. */
  listHistory(
    query: HistoryQuery = {},
    options?: RequestOptions,
  ): Promise<Page<Span>> {
    return this.get('/history', query, options);
  }

  /** A lane for each API on each estate, with its newest verdicts and changes. */
  listLanes(
    query: TimelineQuery = {},
    options?: RequestOptions,
  ): Promise<Page<Lane>> {
    return this.get('/timeline', query, options);
  }

  /** Starts a new read of the repositories, and does not wait for it to finish. */
  async refresh(options?: RequestOptions): Promise<void> {
    await this.send('POST', '/refresh', options);
  }
}
