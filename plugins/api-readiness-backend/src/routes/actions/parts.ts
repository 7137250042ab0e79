import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import { InputError, NotFoundError } from '@backstage/errors';
import { didYouMean } from 'api-readiness-engine';
import {
  readAllPages,
  type Api,
} from 'backstage-plugin-api-readiness-common/internal';
import type { Services } from '../createServices';
import { listApisRoute } from '../readiness/routes';
import type { Dispatcher } from '../rest/Dispatcher';

export const NO_INPUT = { params: {}, query: undefined, body: undefined };
export const attributes = {
  readOnly: true,
  idempotent: true,
  destructive: false,
};

export const API =
  'A kind, such as PostgresDatabase, or an id, written as <plural>.<group>';

export function chooseApi(apis: Api[], name: string): Api {
  const found = apis.filter(({ id, kind, group }) =>
    [id, kind, `${kind}.${group}`].some(
      own => own.toLowerCase() === name.trim().toLowerCase(),
    ),
  );
  if (found.length > 1)
    throw new InputError(
      `Several APIs have that kind. Give one of: ${found.map(api => api.id).join(', ')}`,
    );
  if (found.length === 0)
    throw new NotFoundError(
      `No API has that kind or id.${didYouMean(
        name,
        apis.map(api => api.kind),
      )}`,
    );
  return found[0];
}

export const allApis = (
  dispatcher: Dispatcher<Services>,
  credentials: BackstageCredentials,
): Promise<Api[]> =>
  readAllPages(page =>
    dispatcher.call(listApisRoute, { ...NO_INPUT, query: page }, credentials),
  );

export const findApi = async (
  dispatcher: Dispatcher<Services>,
  name: string,
  credentials: BackstageCredentials,
): Promise<Api> => chooseApi(await allApis(dispatcher, credentials), name);
