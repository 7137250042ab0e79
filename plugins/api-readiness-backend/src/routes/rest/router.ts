import type { HttpAuthService } from '@backstage/backend-plugin-api';
import { InputError } from '@backstage/errors';
import { json, type RequestHandler, type Router } from 'express';
import PromiseRouter from 'express-promise-router';
import type { Dispatcher } from './Dispatcher';
import { parseInput } from './parseInput';
import { PATH_PARAMETER, type Route } from './route';

const jsonParser = json({ limit: '2mb' });

/** The parser's own error quotes the body, which may hold a credential, and would be logged. */
const readJson: RequestHandler = (request, response, next) =>
  jsonParser(request, response, error =>
    next(error && new InputError('The body must be JSON, of at most 2 MB')),
  );

/** Does what all routes share: authentication, validation and sending the response. */
export function createRouter<Services>(
  routes: Route<Services>[],
  dispatcher: Dispatcher<Services>,
  httpAuth: HttpAuthService,
): Router {
  const router = PromiseRouter();

  for (const route of routes) {
    const { method, path, status = 200 } = route;
    const respond: RequestHandler = async (request, response) => {
      const caller = await httpAuth.credentials(request, {
        allow: ['user', 'service'],
      });
      const input = {
        params: request.params,
        query: route.query && parseInput(route.query, request.query),
        body: route.body && parseInput(route.body, request.body),
      };
      if (method === 'post') {
        response
          .status(status)
          .json(await dispatcher.call(route, input, caller, request));
        return;
      }
      const answer = await dispatcher.answer(route, input, caller, request);
      await answer.send(request, response);
    };
    router[method](
      path.replace(PATH_PARAMETER, ':$1'),
      method === 'post' ? [readJson, respond] : [respond],
    );
  }
  return router;
}
