import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import type { Permission } from '@backstage/plugin-permission-common';
import type { Request } from 'express';
import type { z } from 'zod';
import type { ReaderTraits } from '../../permissions/Authorizer';

/** One call of a route. `query` and `body` have passed the route's schemas. */
interface Call<Query, Body> {
  params: Record<string, string>;
  query: Query;
  body: Body;
  credentials: BackstageCredentials;
  /** For the audit log. */
  request: Request;
}

export interface Route<Services = unknown, Query = unknown, Body = unknown> {
  method: 'get' | 'post';
  /** In OpenAPI's form, such as `/apis/{id}`. */
  path: string;
  /** OpenAPI's `operationId`. */
  id: string;
  summary: string;
  /** What the handler's `Authorized…` class requires, which routes.test.ts verifies. With `none`, signing in is enough. */
  permission: Permission | 'none';
  /**
   * For a GET whose answer comes from stored state alone: all that its handler asks about the caller.
   * The answer is then built once for each change, for all callers who are alike in these.
   */
  variesBy?: ReaderTraits;
  query?: z.ZodObject & z.ZodType<Query>;
  body?: z.ZodType<Body>;
  /** 200 if absent. */
  status?: 200 | 201 | 202;
  /** Absent if the response has no body. */
  result?: z.ZodType | { pageOf: z.ZodType };
  handle(services: Services, call: Call<Query, Body>): Promise<unknown>;
}

/** Makes routes whose handlers get `Services`, with the types of `query` and `body` inferred from the schemas. */
export function routeFactory<Services>() {
  return <Query, Body>(
    definition: Route<Services, Query, Body>,
  ): Route<Services> => definition;
}

export const PATH_PARAMETER = /\{(\w+)\}/g;
