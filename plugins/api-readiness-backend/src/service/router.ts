import type { HttpAuthService } from '@backstage/backend-plugin-api';
import { InputError } from '@backstage/errors';
import {
  apiQuerySchema,
  apisQuerySchema,
  formQuerySchema,
  instancesQuerySchema,
  pageQuerySchema,
  preflightInputSchema,
  recordsQuerySchema,
  submissionSchema,
} from 'backstage-plugin-api-readiness-common';
import { json, type Request, type RequestHandler, type Router } from 'express';
import PromiseRouter from 'express-promise-router';
import type { z } from 'zod';
import type { AuthorizedReadiness } from './AuthorizedReadiness';
import type { AuthorizedRequests } from './AuthorizedRequests';
import { openApiDocument } from './openApi';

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

export function createRouter({
  httpAuth,
  readiness,
  requests,
}: {
  httpAuth: HttpAuthService;
  readiness: AuthorizedReadiness;
  requests: AuthorizedRequests;
}): Router {
  const router = PromiseRouter();
  const caller = (request: Request) =>
    httpAuth.credentials(request, { allow: ['user', 'service'] });

  router.get('/apis', async (request, response) => {
    response.json(
      await readiness.listApis(
        parse(apisQuerySchema, request.query),
        await caller(request),
      ),
    );
  });
  router.get('/apis/:id', async (request, response) => {
    response.json(
      await readiness.getApi(
        request.params.id,
        parse(apiQuerySchema, request.query),
        await caller(request),
      ),
    );
  });
  router.get('/apis/:id/form', async (request, response) => {
    response.json(
      await requests.getForm(
        request.params.id,
        parse(formQuerySchema, request.query).estate,
        await caller(request),
      ),
    );
  });
  router.get('/apis/:id/override', async (request, response) => {
    response.json(
      await requests.getOverride(request.params.id, await caller(request)),
    );
  });
  router.post('/preflight', readJson, async (request, response) => {
    response.json(
      await requests.preflight(
        parse(preflightInputSchema, request.body),
        await caller(request),
      ),
    );
  });
  router.post('/requests', readJson, async (request, response) => {
    response.json(
      await requests.prepare(
        parse(submissionSchema, request.body),
        await caller(request),
        request,
      ),
    );
  });
  router.get('/estates', async (request, response) => {
    response.json(
      await readiness.listEstates(
        parse(pageQuerySchema, request.query),
        await caller(request),
      ),
    );
  });
  router.get('/estates/:name', async (request, response) => {
    response.json(
      await readiness.getEstate(request.params.name, await caller(request)),
    );
  });
  router.get('/records', async (request, response) => {
    response.json(
      await readiness.listRecords(
        parse(recordsQuerySchema, request.query),
        await caller(request),
      ),
    );
  });
  router.get('/instances', async (request, response) => {
    response.json(
      await readiness.listInstances(
        parse(instancesQuerySchema, request.query),
        await caller(request),
      ),
    );
  });
  router.get('/platform', async (request, response) => {
    response.json(await readiness.getPlatform(await caller(request)));
  });
  router.post('/refresh', async (request, response) => {
    await readiness.refresh(await caller(request));
    response.status(202).end();
  });
  router.get('/openapi.json', (_, response) => {
    response.json(openApiDocument());
  });
  return router;
}
