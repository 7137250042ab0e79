import type {
  AuditorService,
  AuditorServiceCreateEventOptions,
} from '@backstage/backend-plugin-api';
import type { Permission } from '@backstage/plugin-permission-common';
import type { JsonObject } from '@backstage/types';
import type { z } from 'zod';
import type { Access, Target } from '../../permissions/Access';

/** `query` and `body` have passed the route's schemas. */
export interface Input<Query = unknown, Body = unknown> {
  params: Record<string, string>;
  query: Query;
  body: Body;
}

interface Call<Query, Body> extends Input<Query, Body> {
  access: Access;
  /** Its events name the caller. */
  auditor: AuditorService;
}

export interface Route<
  Services = unknown,
  Query = unknown,
  Body = unknown,
  Result = unknown,
> {
  method: 'get' | 'post';
  /** In OpenAPI's form, such as `/apis/{id}`. */
  path: string;
  /** OpenAPI's `operationId`. */
  id: string;
  summary: string;
  /** A caller whom the policy denies any of these is refused. With none, signing in is enough. */
  needs: Permission[];
  /** Permissions that shape the answer, or that only some calls need. */
  uses?: Permission[];
  /** What this call is about. The caller is refused unless they are allowed each target. */
  targets?(services: Services, input: Input<Query, Body>): Promise<Target[]>;
  /**
   * For a GET whose answer comes from stored state alone, and so is built once for each change. A `shared`
   * answer serves all who may see the same, and its handler is not told who the user is.
   */
  reuse?: 'shared' | 'personal';
  /** The audit event of a call, which records its refusal too. */
  audit?(
    services: Services,
    input: Input<Query, Body>,
  ): Pick<AuditorServiceCreateEventOptions, 'eventId' | 'meta'> | undefined;
  /** How an answer is audited. With `error`, it is a failure. */
  outcome?(result: Result): { error?: string; meta?: JsonObject };
  query?: z.ZodObject & z.ZodType<Query>;
  body?: z.ZodType<Body>;
  /** 200 if absent. */
  status?: 200 | 201 | 202;
  /** Absent if the response has no body. */
  result?: z.ZodType | { pageOf: z.ZodType };
  handle(services: Services, call: Call<Query, Body>): Promise<Result>;
}

/** Makes routes whose handlers get `Services`, with the types of `query` and `body` inferred from the schemas. */
export function routeFactory<Services>() {
  return <Query, Body, Result>(
    definition: Route<Services, Query, Body, Result>,
  ): Route<Services, Query, Body, Result> => definition;
}

export const PATH_PARAMETER = /\{(\w+)\}/g;
