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
  /** Creates audit events that name the caller. */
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
  /** Permissions that affect the response, or that only some calls need. */
  uses?: Permission[];
  /** What this call is about. The caller is refused unless they are allowed each target. */
  targets?(services: Services, input: Input<Query, Body>): Promise<Target[]>;
  /**
   * Caches a GET's response until the stored state changes. A `shared` response serves all users with the same
   * access, so its handler is not told who the user is.
   */
  reuse?: 'shared' | 'personal';
  /** The call's audit event. A refused call is audited too. */
  audit?(
    services: Services,
    input: Input<Query, Body>,
  ): Pick<AuditorServiceCreateEventOptions, 'eventId' | 'meta'> | undefined;
  /** The audit event's outcome for a result. With `error`, the event is a failure. */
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
