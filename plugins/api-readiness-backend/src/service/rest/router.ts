import type { HttpAuthService } from '@backstage/backend-plugin-api';
import { InputError } from '@backstage/errors';
import { json, type RequestHandler, type Router } from 'express';
import PromiseRouter from 'express-promise-router';
import type { z } from 'zod';
import { PATH_PARAMETER, type Route } from './route';

function parse<T>(schema: z.ZodType<T>, input: unknown): T {
  const { data, error } = schema.safeParse(input);
  if (error)
    throw new InputError(
      error.issues
        .map(({ path, message }) => `${path.join('.')}: ${message}`)
        .join('; '),
    );
  return data;
}

const jsonParser = json({ limit: '2mb' });

/** The parser's own error quotes the body, which may hold a credential, and would be logged. */
const readJson: RequestHandler = (request, response, next) =>
  jsonParser(request, response, error =>
    next(error && new InputError('The body must be JSON, of at most 2 MB')),
  );

/** Does what all routes share: authentication, validation and sending the response. */
export function createRouter<Services>(
  routes: Route<Services>[],
  services: Services,
  httpAuth: HttpAuthService,
): Router {
  const router = PromiseRouter();
  for (const { method, path, query, body, status = 200, handle } of routes) {
    const respond: RequestHandler = async (request, response) => {
      const credentials = await httpAuth.credentials(request, {
        allow: ['user', 'service'],
      });
      const result = await handle(services, {
        params: request.params,
        query: query && parse(query, request.query),
        body: body && parse(body, request.body),
        credentials,
        request,
      });
      response.status(status).json(result);
    };
    router[method](
      path.replace(PATH_PARAMETER, ':$1'),
      method === 'post' ? [readJson, respond] : [respond],
    );
  }
  return router;
}
