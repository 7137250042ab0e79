import { ResponseError } from '@backstage/errors';
import { API_READINESS_PLUGIN_ID } from './annotations';
import type { Page, PageQuery } from './schemas/queries';

/** @public */
export interface RequestOptions {
  /** For callers in the backend. In the frontend, `fetchApi` adds the user's token. */
  token?: string;
}

/** @public */
export interface ApiReadinessClientOptions {
  discoveryApi: { getBaseUrl(pluginId: string): Promise<string> };
  fetchApi?: { fetch: typeof fetch };
}

/** Sends the requests of the REST client. @public */
export class RestClient {
  readonly #options: ApiReadinessClientOptions;

  constructor(options: ApiReadinessClientOptions) {
    this.#options = options;
  }

  protected async get<T>(
    path: string,
    query: Record<string, string | number | undefined>,
    options?: RequestOptions,
  ): Promise<T> {
    const search = new URLSearchParams(
      Object.entries(query).flatMap(([key, value]) =>
        value === undefined ? [] : [[key, String(value)]],
      ),
    ).toString();
    const response = await this.send(
      'GET',
      search ? `${path}?${search}` : path,
      options,
    );
    return response.json();
  }

  protected async post<T>(
    path: string,
    body: object,
    options?: RequestOptions,
  ): Promise<T> {
    return (await this.send('POST', path, options, body)).json();
  }

  protected async send(
    method: string,
    path: string,
    options?: RequestOptions,
    body?: object,
  ): Promise<Response> {
    const { discoveryApi, fetchApi = globalThis } = this.#options;
    const baseUrl = await discoveryApi.getBaseUrl(API_READINESS_PLUGIN_ID);
    const response = await fetchApi.fetch(`${baseUrl}${path}`, {
      method,
      headers: {
        ...(options?.token && { Authorization: `Bearer ${options.token}` }),
        ...(body && { 'Content-Type': 'application/json' }),
      },
      body: body && JSON.stringify(body),
    });
    if (!response.ok) throw await ResponseError.fromResponse(response);
    return response;
  }
}

/** Follows `nextCursor` to the end of a list. @public */
export async function readAllPages<T>(
  readPage: (query: PageQuery) => Promise<Page<T>>,
): Promise<T[]> {
  const items: T[] = [];
  let cursor: string | undefined;
  do {
    const page = await readPage({ limit: 500, cursor });
    items.push(...page.items);
    cursor = page.nextCursor;
  } while (cursor);
  return items;
}
