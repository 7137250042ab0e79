import { API_READINESS_PLUGIN_ID } from 'backstage-plugin-api-readiness-common';
import { z } from 'zod';
import { ROUTES, SCHEMAS, uri, type Route } from './openApiRoutes';

function operationOf({
  path,
  id,
  summary,
  permission,
  query,
  body,
  status,
  result,
}: Route): object {
  const inPath = [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => ({
    name,
    in: 'path',
    required: true,
    schema: { type: 'string' },
  }));
  const inQuery = Object.entries(
    (query && z.toJSONSchema(query).properties) ?? {},
  ).map(([name, schema]) => ({
    name,
    in: 'query',
    required: !query?.shape[name].safeParse(undefined).success,
    schema,
  }));
  return {
    operationId: id,
    summary,
    description: `Needs the permission \`${permission.name}\`.`,
    parameters: [...inPath, ...inQuery],
    requestBody: body && {
      required: true,
      content: { 'application/json': { schema: body } },
    },
    responses: {
      ...(result
        ? {
            [status ?? 200]: {
              description: 'OK',
              content: { 'application/json': { schema: result } },
            },
          }
        : { 202: { description: 'Accepted' } }),
      '4XX': {
        description:
          "Bad input (400), not signed in (401), not allowed (403), not found (404) or changed since it was read (409), in Backstage's error format",
      },
    },
  };
}

/** Made from the schemas that the code itself uses. */
export function openApiDocument(): object {
  const registry = z.registry<{ id: string }>();
  for (const [id, schema] of Object.entries(SCHEMAS))
    registry.add(schema, { id });
  // As input, objects stay open: a later release may add fields.
  const { schemas } = z.toJSONSchema(registry, { uri, io: 'input' });
  return {
    openapi: '3.1.0',
    info: {
      title: 'API Readiness',
      version: '1',
      license: { name: 'Apache-2.0', identifier: 'Apache-2.0' },
    },
    servers: [{ url: `/api/${API_READINESS_PLUGIN_ID}` }],
    security: [{ backstage: [] }],
    paths: Object.fromEntries(
      [...Map.groupBy(ROUTES, route => route.path)].map(([path, routes]) => [
        path,
        Object.fromEntries(
          routes.map(route => [route.method ?? 'get', operationOf(route)]),
        ),
      ]),
    ),
    components: {
      securitySchemes: { backstage: { type: 'http', scheme: 'bearer' } },
      schemas: Object.fromEntries(
        Object.entries(schemas).map(([name, { $schema, $id, ...schema }]) => [
          name,
          schema,
        ]),
      ),
    },
  };
}
