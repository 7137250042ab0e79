import type { NextStep } from 'backstage-plugin-api-readiness-common/internal';

/** @public */
export interface KubeResponse {
  status: number;
  retryAfter?: string;
  body: AsyncIterable<Uint8Array>;
}

/** @public */
export interface KubeRequest {
  method: 'GET' | 'POST' | 'PATCH';
  path: string;
  headers: Record<string, string | string[]>;
  body?: string;
  signal: AbortSignal;
}

const DRY_RUN_QUERY = '?dryRun=All&fieldValidation=Strict';
const REVIEWS = '/apis/authorization.k8s.io/v1';

/** A way to reach one API server. It can only GET, dry-run and review access, so nothing built on it can write. @public */
export interface KubeTransport {
  /** The API server's URL, once a request has been sent. Absent behind a proxy. */
  readonly server?: string;
  /** Resolves once there are credentials. It has no deadline, since a person may be signing in. */
  signIn?(signal: AbortSignal): Promise<void>;
  /** POSTs a SelfSubjectRulesReview. */
  reviewRules(options: {
    body: string;
    signal: AbortSignal;
  }): Promise<KubeResponse>;
  /** POSTs a SubjectAccessReview. */
  reviewAccess(options: {
    body: string;
    signal: AbortSignal;
  }): Promise<KubeResponse>;
  /** POSTs JSON to `path` as a dry run. */
  dryRun(
    path: string,
    options: { body: string; signal: AbortSignal },
  ): Promise<KubeResponse>;
  /** PATCHes `path` with a JSON merge patch as a dry run. */
  dryRunUpdate(
    path: string,
    options: { body: string; signal: AbortSignal },
  ): Promise<KubeResponse>;
  get(
    path: string,
    options: { accept: string; signal: AbortSignal },
  ): Promise<KubeResponse>;
}

/** The only requests that are ever sent to an estate. @public */
export function readOnlyTransport(
  send: (request: KubeRequest) => Promise<KubeResponse>,
): KubeTransport {
  const submit = (
    path: string,
    { body, signal }: { body: string; signal: AbortSignal },
    method: 'POST' | 'PATCH' = 'POST',
  ) => {
    const type = method === 'POST' ? 'json' : 'merge-patch+json';
    const headers = { 'content-type': `application/${type}` };
    return send({ method, path, headers, body, signal });
  };
  return {
    get: (path, { accept, signal }) =>
      send({ method: 'GET', path, headers: { accept }, signal }),
    reviewAccess: options => submit(`${REVIEWS}/subjectaccessreviews`, options),
    reviewRules: options =>
      submit(`${REVIEWS}/selfsubjectrulesreviews`, options),
    dryRun: async (path, options) => submit(asDryRun(path), options),
    dryRunUpdate: async (path, options) =>
      submit(asDryRun(path), options, 'PATCH'),
  };
}

/** After a `?` or a `#`, the server would not see `dryRun`, and would write. */
function asDryRun(path: string): string {
  if (/[?#]/.test(path)) throw new Error('A dry run cannot have a query.');
  return path + DRY_RUN_QUERY;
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
