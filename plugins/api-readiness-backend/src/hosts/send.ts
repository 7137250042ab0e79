import { errorMessage, unlessAborted } from 'api-readiness-engine/internal';
import type { Send } from './hostApi';
import { HostError } from './HostError';
import type { HostProject } from './project';
import type { RateLimit } from './RateLimit';
import { appNotInstalled, explainRefusal } from './refusals';

const BACKGROUND_SECONDS = 20;
/** Somebody is waiting for the answer. GitHub itself gives up on a request after as long. */
const INTERACTIVE_SECONDS = 10;
const MAX_MEGABYTES = 16;

export interface SendOptions {
  /** Only background work has one. */
  signal?: AbortSignal;
  /** A user's, in place of the integration's. */
  token?: string;
  etag?: string;
  /** The request can wait, when little of the rate limit is left. */
  isPoll?: boolean;
}

interface Credentials {
  hasApp: boolean;
  readToken(): Promise<string | undefined>;
  limitOf(token?: string): RateLimit;
}

async function readBody(response: Response): Promise<Buffer | undefined> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  const reader = response.body?.getReader();
  for (;;) {
    const part = await reader?.read();
    if (!part || part.done) return Buffer.concat(chunks);
    size += part.value.length;
    if (size > MAX_MEGABYTES * 1024 * 1024) {
      await reader?.cancel();
      return undefined;
    }
    chunks.push(part.value);
  }
}

/** Adds what neither library has: limits on time and size, a rate limit that outlasts a request, and errors that say who acts. */
export const createSend =
  (
    project: HostProject,
    credentials: Credentials,
    options: SendOptions,
  ): Send =>
  async (url, { method = 'GET', headers, body: payload }) => {
    const { hostName } = project;
    const { etag } = options;
    const seconds = options.signal ? BACKGROUND_SECONDS : INTERACTIVE_SECONDS;
    const timeout = AbortSignal.timeout(seconds * 1000);
    const signal = AbortSignal.any([timeout, options.signal ?? []].flat());
    let token = options.token;
    const hideToken = (text: string) =>
      token ? text.replaceAll(token.trim(), '***') : text;
    let response: Response;
    let body: Buffer | undefined;
    try {
      // A GitHub App's token comes from the host too.
      token ||= await unlessAborted(credentials.readToken(), signal);
      credentials.limitOf(token).respect(options.isPoll);
      response = await fetch(url, {
        method,
        headers: {
          ...headers,
          ...(token && { authorization: `Bearer ${token}` }),
          // Without the second, fetch adds "no-cache", for which a server may ignore the first.
          ...(etag && { 'if-none-match': etag, 'cache-control': 'max-age=0' }),
        },
        body: payload,
        signal,
      });
      body = await readBody(response);
    } catch (error) {
      if (error instanceof HostError) throw error;
      const cause = timeout.aborted
        ? `within ${seconds} seconds`
        : `(${hideToken(errorMessage(error))})`;
      throw new HostError(`${hostName} did not answer ${cause}`, true);
    }
    if (!body)
      throw new HostError(
        `an answer of ${hostName} is over the limit of ${MAX_MEGABYTES} MB`,
        false,
      );

    const { ok, status } = response;
    const text = ok ? '' : hideToken(body.toString());
    const limited = credentials.limitOf(token).note(response, text);
    if (ok)
      return new Response(
        status === 204 ? null : new Uint8Array(body),
        response,
      );
    // Backstage gives no token for an organisation that has not installed the App.
    const lacksApp =
      credentials.hasApp && !token && [401, 404].includes(status);
    const error =
      limited ??
      (lacksApp
        ? appNotInstalled(project)
        : explainRefusal(project, {
            status,
            text,
            isWrite: method !== 'GET',
            isUsersToken: !!options.token,
          }));
    error.response = new Response(text || null, response);
    throw error;
  };
