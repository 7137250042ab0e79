import { JsonSplitter } from '../../json/JsonSplitter';
import { yieldToEventLoop } from '../../runtime/timeSlices';
import {
  asMapping,
  asNumber,
  asString,
  at,
  type Mapping,
} from '../../json/values';
import { KubeError } from './errors';
import { TIMING } from './timing';
import type { KubeResponse, KubeTransport } from './transport';

const JSON_TYPE = 'application/json';
const metadataType = (kind: string) =>
  `${JSON_TYPE};as=${kind};g=meta.k8s.io;v=v1,${JSON_TYPE}`;

const PAGE_SIZE = 500;
const PARALLEL_READS = 4;

/** Something that can be listed and watched. */
export interface Collection {
  path: string;
  fieldSelector?: string;
  metadataOnly: boolean;
}

function parseJson(text: string): Mapping {
  try {
    return asMapping(JSON.parse(text));
  } catch {
    // The parser's own message quotes the response, which may hold a secret.
    throw new Error('The response is not JSON, or was cut off.');
  }
}

async function* textChunks(body: KubeResponse['body']): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  for await (const chunk of body) yield decoder.decode(chunk, { stream: true });
  yield decoder.decode();
}

async function readText(body: KubeResponse['body']): Promise<string> {
  let text = '';
  for await (const chunk of textChunks(body)) text += chunk;
  return text;
}

/**
 * Passes on the items as they arrive, and returns the rest of the page. A whole page is megabytes,
 * and parsing it in one go would block the event loop.
 */
async function readPage(
  body: KubeResponse['body'],
  onItems: (items: Mapping[]) => void,
): Promise<string> {
  const splitter = new JsonSplitter();
  let page = '';
  for await (const chunk of textChunks(body)) {
    await yieldToEventLoop();
    const items: Mapping[] = [];
    for (const { type, text } of splitter.push(chunk)) {
      if (type === 'item') items.push(parseJson(text));
      else page += text;
    }
    if (items.length > 0) onItems(items);
  }
  return page + splitter.remainder;
}

async function refusalOf({
  status,
  retryAfter,
  body,
}: KubeResponse): Promise<KubeError> {
  const text = (await readText(body).catch(() => '')).trim();
  let message = text;
  try {
    const parsed = parseJson(text);
    // A proxy in between, such as Backstage's, wraps its own errors in `error`.
    message =
      asString(parsed.message) ??
      asString(at(parsed, 'error', 'message')) ??
      '';
  } catch {
    // A 429, or a load balancer's error, is plain text.
  }
  return new KubeError(
    status,
    message || 'no message',
    Number(retryAfter) || undefined,
  );
}

async function* linesOf(body: KubeResponse['body']): AsyncGenerator<string> {
  let rest = '';
  for await (const chunk of textChunks(body)) {
    const lines = chunk.split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? '';
    yield* lines.filter(line => line.trim() !== '');
  }
  if (rest.trim() !== '') yield rest;
}

function urlOf(
  { path, fieldSelector }: Collection,
  query: Record<string, string | undefined>,
): string {
  const pairs = Object.entries({ fieldSelector, ...query }).flatMap(
    ([key, value]) => (value ? [[key, value]] : []),
  );
  return `${path}?${new URLSearchParams(pairs)}`;
}

/** A signal that also fires after a time. The caller must `clear` it. */
function withDeadline(signal: AbortSignal, milliseconds: number) {
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), milliseconds);
  return {
    signal: AbortSignal.any([signal, deadline.signal]),
    explain: (error: unknown) =>
      deadline.signal.aborted
        ? new Error(`No answer in ${milliseconds / 1000} seconds.`)
        : error,
    clear: () => clearTimeout(timer),
  };
}

/** Speaks the Kubernetes API over a transport, with a deadline on every request. */
export class KubeClient {
  readonly #transport: KubeTransport;
  readonly #waiting: (() => void)[] = [];
  #reads = 0;

  constructor(
    transport: KubeTransport,
    private readonly timing = TIMING,
  ) {
    this.#transport = transport;
  }

  get(path: string, signal: AbortSignal): Promise<Mapping> {
    return this.#exchange(
      limited =>
        this.#transport.get(path, { accept: JSON_TYPE, signal: limited }),
      signal,
      this.timing.answerTimeout,
    );
  }

  /** Throws a KubeError if the server would not create the object. */
  async dryRun(
    path: string,
    object: Mapping,
    signal: AbortSignal,
  ): Promise<void> {
    await this.#exchange(
      limited =>
        this.#transport.dryRun(path, {
          body: JSON.stringify(object),
          signal: limited,
        }),
      signal,
      this.timing.answerTimeout,
    );
  }

  reviewAccess(review: Mapping, signal: AbortSignal): Promise<Mapping> {
    return this.#exchange(
      limited =>
        this.#transport.reviewAccess({
          body: JSON.stringify(review),
          signal: limited,
        }),
      signal,
      this.timing.answerTimeout,
    );
  }

  async #exchange(
    send: (signal: AbortSignal) => Promise<KubeResponse>,
    signal: AbortSignal,
    timeout: number,
    read = readText,
  ): Promise<Mapping> {
    const deadline = withDeadline(signal, timeout);
    try {
      const response = await send(deadline.signal);
      if (response.status !== 200 && response.status !== 201)
        throw await refusalOf(response);
      return parseJson(await read(response.body));
    } catch (error) {
      throw deadline.explain(error);
    } finally {
      deadline.clear();
    }
  }

  /** Passes on a few items at a time, and returns the version to watch from. */
  async list(
    collection: Collection,
    signal: AbortSignal,
    onItems: (items: Mapping[]) => void,
  ): Promise<string> {
    // All pages of a list use one slot, so that its continue token does not expire in the queue.
    if (this.#reads < PARALLEL_READS) this.#reads += 1;
    else await new Promise<void>(resolve => this.#waiting.push(resolve));
    try {
      const accept = collection.metadataOnly
        ? metadataType('PartialObjectMetadataList')
        : JSON_TYPE;
      let next: string | undefined;
      for (;;) {
        signal.throwIfAborted();
        const url = urlOf(collection, {
          limit: String(PAGE_SIZE),
          continue: next,
        });
        const page = await this.#exchange(
          limited => this.#transport.get(url, { accept, signal: limited }),
          signal,
          this.timing.pageTimeout,
          body => readPage(body, onItems),
        );
        if (!Array.isArray(page.items) && page.items !== null)
          throw new Error('The response is not a list.');
        next = asString(at(page, 'metadata', 'continue'));
        if (!next)
          return asString(at(page, 'metadata', 'resourceVersion')) ?? '';
      }
    } finally {
      const wake = this.#waiting.shift();
      if (wake) wake();
      else this.#reads -= 1;
    }
  }

  /** Yields events until the server ends the watch. An `ERROR` event is thrown. */
  async *watch(
    collection: Collection,
    resourceVersion: string,
    signal: AbortSignal,
  ): AsyncGenerator<{ type: string; object: Mapping }> {
    // Spread out, so that an estate's watches do not all end in the same second.
    const seconds = Math.ceil(
      (this.timing.watchTime / 1000) * (0.8 + Math.random() / 5),
    );
    const url = urlOf(collection, {
      watch: '1',
      allowWatchBookmarks: 'true',
      resourceVersion,
      timeoutSeconds: String(seconds),
    });
    const accept = collection.metadataOnly
      ? metadataType('PartialObjectMetadata')
      : JSON_TYPE;
    const deadline = withDeadline(
      signal,
      seconds * 1000 + this.timing.answerTimeout,
    );
    try {
      const response = await this.#transport.get(url, {
        accept,
        signal: deadline.signal,
      });
      if (response.status !== 200) throw await refusalOf(response);
      for await (const line of linesOf(response.body)) {
        const event = parseJson(line);
        const object = asMapping(event.object);
        if (event.type === 'ERROR')
          throw new KubeError(
            asNumber(object.code) ?? 500,
            asString(object.message) ?? 'no message',
          );
        yield { type: String(event.type), object };
      }
    } catch (error) {
      throw deadline.explain(error);
    } finally {
      deadline.clear();
    }
  }
}
