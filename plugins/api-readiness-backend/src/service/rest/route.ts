import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import type { Permission } from '@backstage/plugin-permission-common';
import type { Request } from 'express';
import type { z } from 'zod';
import type { Services } from '../createServices';

/** One call of a route. `query` and `body` have passed the route's schemas. */
interface Call<Query, Body> {
  params: Record<string, string>;
  query: Query;
  body: Body;
  credentials: BackstageCredentials;
  /** For the audit log. */
  request: Request;
}

export interface Route<Query = unknown, Body = unknown> {
  method: 'get' | 'post';
  /** In OpenAPI's form, such as `/apis/{id}`. */
  path: string;
  /** OpenAPI's `operationId`. */
  id: string;
  summary: string;
  /** What the handler's `Authorized…` class requires, which routes.test.ts verifies. With `none`, signing in is enough. */
  permission: Permission | 'none';
  query?: z.ZodObject & z.ZodType<Query>;
  body?: z.ZodType<Body>;
  /** 200 if absent. */
  status?: 200 | 201 | 202;
  /** Absent if the response has no body. */
  result?: z.ZodType | { pageOf: z.ZodType };
  handle(services: Services, call: Call<Query, Body>): Promise<unknown>;
}

/** Infers the types of a handler's `query` and `body` from the route's schemas. */
export function route<Query, Body>(definition: Route<Query, Body>): Route {
  return definition;
}

export const PATH_PARAMETER = /\{(\w+)\}/g;
