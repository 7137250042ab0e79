import { RestClient, type RequestOptions } from './RestClient';
import type { FormAids, RequestForm } from './schemas/form';
import type {
  Proposal,
  PublishInput,
  PublishResult,
  RequestPreview,
  RequestSource,
  RequestSourceQuery,
} from './schemas/publishing';
import type { Page, PageQuery } from './schemas/queries';
import type { ApiReference } from './schemas/reference';
import type { PreflightInput, PreflightResult } from './schemas/request';
import type { TrackedRequest } from './schemas/tracking';
import type { Watches, WatchInput } from './schemas/watch';

/** The part of the REST client that is for making a request. @public */
export class RequestsClient extends RestClient {
  /** The request form of an API, from the schema that this estate has. The default `version` is the one for a new request. */
  getForm(
    id: string,
    estate: string,
    options?: RequestOptions & { version?: string },
  ): Promise<RequestForm> {
    return this.get(
      `/apis/${encodeURIComponent(id)}/form`,
      { estate, version: options?.version },
      options,
    );
  }

  /** An API's fields and examples. By default, as on the first estate that accepts requests for it. */
  getReference(
    id: string,
    estate?: string,
    options?: RequestOptions,
  ): Promise<ApiReference> {
    return this.get(
      `/apis/${encodeURIComponent(id)}/reference`,
      { estate },
      options,
    );
  }

  /** The estates on which the caller waits for this API to become requestable. */
  getWatches(id: string, options?: RequestOptions): Promise<Watches> {
    return this.get(`/apis/${encodeURIComponent(id)}/watches`, {}, options);
  }

  /** Fails with 409 unless the API is blocked or not installed there. Cancelling always works. */
  async setWatch(
    id: string,
    input: WatchInput,
    options?: RequestOptions,
  ): Promise<Watches> {
    return this.post(`/apis/${encodeURIComponent(id)}/watches`, input, options);
  }

  /** Whether the caller may request this API while it is blocked. */
  getOverride(
    id: string,
    options?: RequestOptions,
  ): Promise<{ allowed: boolean }> {
    return this.get(`/apis/${encodeURIComponent(id)}/override`, {}, options);
  }

  getFormAids(
    id: string,
    estate: string,
    options?: RequestOptions,
  ): Promise<FormAids> {
    return this.get(
      `/apis/${encodeURIComponent(id)}/form/aids`,
      { estate },
      options,
    );
  }

  /** Whether the preflight would treat this text as a credential. */
  async checkText(
    text: string,
    options?: RequestOptions,
  ): Promise<{ holdsCredential: boolean }> {
    return this.post('/preflight/text', { text }, options);
  }

  async preflight(
    input: PreflightInput,
    options?: RequestOptions,
  ): Promise<PreflightResult> {
    return this.post('/preflight', input, options);
  }

  /** An instance's file in Git. Fails with 404 if it has none, and with 409 if it holds a credential. */
  getRequestSource(
    query: RequestSourceQuery,
    options?: RequestOptions,
  ): Promise<RequestSource> {
    return this.get('/requests/source', query, options);
  }

  /** The preflight of a create, an edit or a delete, and what it would change in Git. */
  async previewRequest(
    proposal: Proposal,
    options?: RequestOptions,
  ): Promise<RequestPreview> {
    return this.post('/requests/preview', proposal, options);
  }

  /** Opens the pull request. A refusal or a failure of the Git host is in the result. */
  async publishRequest(
    input: PublishInput,
    options?: RequestOptions,
  ): Promise<PublishResult> {
    return this.post('/requests/publish', input, options);
  }

  /** The caller's own requests, the newest first. */
  listRequests(
    query: PageQuery = {},
    options?: RequestOptions,
  ): Promise<Page<TrackedRequest>> {
    return this.get('/requests', query, options);
  }
}
