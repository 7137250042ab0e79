import type {
  BackstageCredentials,
  HttpAuthService,
} from '@backstage/backend-plugin-api';
import { InputError } from '@backstage/errors';
import {
  apiQuerySchema,
  apisQuerySchema,
  evidenceQuerySchema,
  explainInputSchema,
  formQuerySchema,
  historyQuerySchema,
  instancesQuerySchema,
  pageQuerySchema,
  pinInputSchema,
  preflightInputSchema,
  recordsQuerySchema,
  reviewInputSchema,
  reviewsQuerySchema,
  submissionSchema,
} from 'backstage-plugin-api-readiness-common/internal';
import { json, type Request, type RequestHandler, type Router } from 'express';
import PromiseRouter from 'express-promise-router';
import { z } from 'zod';
import { AuthorizedEvidence } from './AuthorizedEvidence';
import { AuthorizedExplanations } from './AuthorizedExplanations';
import { AuthorizedReadiness } from './AuthorizedReadiness';
import { AuthorizedRequests } from './AuthorizedRequests';
import { AuthorizedReviews } from './AuthorizedReviews';
import { openApiDocument } from './openApi';

/** Everything that a caller can ask for, each behind its permissions. */
export interface Services {
  readiness: AuthorizedReadiness;
  requests: AuthorizedRequests;
  reviews: AuthorizedReviews;
  evidence: AuthorizedEvidence;
  explanations: AuthorizedExplanations;
}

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

type Handler = (
  request: Request,
  caller: BackstageCredentials,
) => Promise<unknown>;

export function createRouter(
  httpAuth: HttpAuthService,
  { readiness, requests, reviews, evidence, explanations }: Services,
): Router {
  const router = PromiseRouter();
  const answer =
    (handle: Handler, status: number): RequestHandler =>
    async (request, response) => {
      const result = await handle(
        request,
        await httpAuth.credentials(request, { allow: ['user', 'service'] }),
      );
      response.status(status).json(result);
    };
  const get = (path: string, handle: Handler) =>
    router.get(path, answer(handle, 200));
  const post = (path: string, handle: Handler, status = 200) =>
    router.post(path, readJson, answer(handle, status));

  get('/apis', ({ query }, caller) =>
    readiness.listApis(parse(apisQuerySchema, query), caller),
  );
  get('/apis/:id', ({ params, query }, caller) =>
    readiness.getApi(params.id, parse(apiQuerySchema, query), caller),
  );
  get('/estates', ({ query }, caller) =>
    readiness.listEstates(parse(pageQuerySchema, query), caller),
  );
  get('/estates/:name', ({ params }, caller) =>
    readiness.getEstate(params.name, caller),
  );
  get('/records', ({ query }, caller) =>
    readiness.listRecords(parse(recordsQuerySchema, query), caller),
  );
  get('/instances', ({ query }, caller) =>
    readiness.listInstances(parse(instancesQuerySchema, query), caller),
  );
  get('/platform', (_, caller) => readiness.getPlatform(caller));
  post('/refresh', (_, caller) => readiness.refresh(caller), 202);

  get('/apis/:id/form', ({ params, query }, caller) =>
    requests.getForm(params.id, parse(formQuerySchema, query).estate, caller),
  );
  get('/apis/:id/override', ({ params }, caller) =>
    requests.getOverride(params.id, caller),
  );
  post('/preflight', ({ body }, caller) =>
    requests.preflight(parse(preflightInputSchema, body), caller),
  );
  post('/requests', (request, caller) =>
    requests.prepare(parse(submissionSchema, request.body), caller, request),
  );

  get('/reviews', ({ query }, caller) =>
    reviews.list(parse(reviewsQuerySchema, query), caller),
  );
  post(
    '/reviews',
    (request, caller) =>
      reviews.add(parse(reviewInputSchema, request.body), caller, request),
    201,
  );

  get('/evidence', ({ query }, caller) =>
    evidence.list(parse(evidenceQuerySchema, query), caller),
  );
  get('/evidence/:id/export', ({ params }, caller) =>
    evidence.export(params.id, caller),
  );
  post('/evidence/:id/pin', (request, caller) =>
    evidence.pin(
      request.params.id,
      parse(pinInputSchema, request.body).pinned,
      caller,
      request,
    ),
  );
  get('/history', ({ query }, caller) =>
    evidence.listHistory(parse(historyQuerySchema, query), caller),
  );

  post('/explain', ({ body }, caller) =>
    explanations.explain(parse(explainInputSchema, body), caller),
  );

  get('/openapi.json', async () => openApiDocument());
  return router;
}
