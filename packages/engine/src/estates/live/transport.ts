import type { NextStep } from 'backstage-plugin-api-readiness-common/internal';

/** @public */
export interface KubeResponse {
  status: number;
  retryAfter?: string;
  body: AsyncIterable<Uint8Array>;
}

/** What a transport adds to the path of a dry run. @public */
export const DRY_RUN_QUERY = '?dryRun=All&fieldValidation=Strict';

/** @public */
export const ACCESS_REVIEW_PATH =
  '/apis/authorization.k8s.io/v1/subjectaccessreviews';

/** A way to reach one API server. It can only GET, dry-run and review access, so nothing built on it can write. @public */
export interface KubeTransport {
  /** The API server's URL, once a request has been sent. Absent behind a proxy. */
  readonly server?: string;
  /** POSTs JSON to {@link ACCESS_REVIEW_PATH}. */
  reviewAccess(options: {
    body: string;
    signal: AbortSignal;
  }): Promise<KubeResponse>;
  /** POSTs JSON to `path` with {@link DRY_RUN_QUERY}. */
  dryRun(
    path: string,
    options: { body: string; signal: AbortSignal },
  ): Promise<KubeResponse>;
  /** PATCHes `path` with a JSON merge patch and {@link DRY_RUN_QUERY}. Without it, edits get no dry run. */
  dryRunUpdate?(
    path: string,
    options: { body: string; signal: AbortSignal },
  ): Promise<KubeResponse>;
  get(
    path: string,
    options: { accept: string; signal: AbortSignal },
  ): Promise<KubeResponse>;
}

/** An estate cannot be reached as it is configured. Anyone may read `message` and `next`. @public */
export class EstateSetupError extends Error {
  readonly next: string;
  readonly step?: NextStep['step'];

  constructor(
    message: string,
    next: string | NextStep,
    readonly detail?: string,
  ) {
    super(message);
    const given: NextStep = typeof next === 'string' ? { next } : next;
    this.next = given.next;
    this.step = given.step;
  }
}
