import type {
  BackstageCredentials,
  HttpAuthService,
} from '@backstage/backend-plugin-api';
import { InputError } from '@backstage/errors';
import { json, type RequestHandler, type Router } from 'express';
import PromiseRouter from 'express-promise-router';
import type { z } from 'zod';
import type { Authorizer } from '../../permissions/Authorizer';
import type { ReadinessReader } from '../ReadinessReader';
import { Answer } from './Answer';
import { AnswerCache } from './AnswerCache';
import type { Audience } from './Audience';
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

interface Dependencies {
  httpAuth: HttpAuthService;
  audience: Audience;
  authorizer: Authorizer;
  reader: ReadinessReader;
}

/** Does what all routes share: authentication, validation, reusing answers and sending the response. */
export function createRouter<Services>(
  routes: Route<Services>[],
  services: Services,
  { httpAuth, audience, authorizer, reader }: Dependencies,
): Router {
  const router = PromiseRouter();
  const cache = new AnswerCache();
  for (const route of routes) {
    const { id, method, path, variesBy, status = 200 } = route;
    const respond: RequestHandler = async (request, response) => {
      const caller = await httpAuth.credentials(request, {
        allow: ['user', 'service'],
      });
      const { params } = request;
      const query = route.query && parse(route.query, request.query);
      const body = route.body && parse(route.body, request.body);
      const handle = (credentials: BackstageCredentials) =>
        route.handle(services, { params, query, body, credentials, request });

      if (method === 'post') response.status(status).json(await handle(caller));
      else if (!variesBy)
        await new Answer(await handle(caller)).send(request, response);
      else {
        if (authorizer.userRef(caller))
          audience.note(request.get('Authorization'));
        const [{ view, credentials }, revision] = await Promise.all([
          authorizer.decide(variesBy, caller),
          reader.revision(),
        ]);
        const answer = await cache.get(
          JSON.stringify([id, params, query, view]),
          revision,
          async () => new Answer(await handle(credentials)),
        );
        await answer.send(request, response);
      }
    };
    router[method](
      path.replace(PATH_PARAMETER, ':$1'),
      method === 'post' ? [readJson, respond] : [respond],
    );
  }
  return router;
}
