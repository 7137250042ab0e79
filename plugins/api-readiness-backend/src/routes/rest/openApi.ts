import {
  API_READINESS_PLUGIN_ID,
  failureSchema,
  spanSchema,
} from 'backstage-plugin-api-readiness-common/internal';
import { z } from 'zod';
import { PATH_PARAMETER, type Route } from './route';
import { SCHEMAS } from './schemas';

const uri = (name: string) => `#/components/schemas/${name}`;

function schemaOrRef(schema: z.ZodType): object {
  const [name] =
    Object.entries(SCHEMAS).find(([, named]) => named === schema) ?? [];
  if (name) return { $ref: uri(name) };
  const { $schema, ...inline } = z.toJSONSchema(schema, { io: 'input' });
  return inline;
}

const pageOf = (item: z.ZodType) => ({
  type: 'object',
  required: ['items', 'total'],
  properties: {
    items: { type: 'array', items: schemaOrRef(item) },
    nextCursor: { type: 'string', description: 'Absent on the last page' },
    total: { type: 'integer' },
    ...((item === failureSchema || item === spanSchema) && {
      isTotalPartial: {
        type: 'boolean',
        description:
          'Counting stopped at a limit, so more may match. A page of a search can then be short, and still have a `nextCursor`',
      },
    }),
    ...(item === failureSchema && {
      droppedAt: {
        type: 'string',
        description:
          'When the cap last deleted a failure that could have been listed',
      },
    }),
    restricted: {
      type: 'boolean',
      description: "The caller's permissions cover only some items",
    },
  },
});

const asJson = (schema: object) => ({ 'application/json': { schema } });

function operationOf({
  method,
  path,
  id,
  summary,
  needs,
  query,
  body,
  status = 200,
  result,
}: Route): object {
  const inPath = [...path.matchAll(PATH_PARAMETER)].map(([, name]) => ({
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
    description: `Needs ${needs.map(({ name }) => `\`${name}\``).join(' and ') || 'no permission'}.`,
    parameters: [...inPath, ...inQuery],
    requestBody: body && {
      required: true,
      content: asJson(schemaOrRef(body)),
    },
    responses: {
      [status]: {
        description: status === 202 ? 'Accepted' : 'OK',
        content:
          result &&
          asJson(
            'pageOf' in result ? pageOf(result.pageOf) : schemaOrRef(result),
          ),
      },
      ...(method === 'get' && {
        304: { description: 'The `ETag` in `If-None-Match` is still current' },
      }),
      '4XX': {
        description:
          "Bad input (400), not signed in (401), not allowed (403), not found (404) or changed since it was read (409), in Backstage's error format",
      },
    },
  };
}

/** Built from the routes and schemas that the router uses. */
export function openApiDocument(routes: Route[]): object {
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
      [...Map.groupBy(routes, route => route.path)].map(([path, onPath]) => [
        path,
        Object.fromEntries(
          onPath.map(route => [route.method, operationOf(route)]),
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
