import {
  asMapping,
  asNumber,
  asString,
  at,
  type Mapping,
} from '../../util/json/values';
import { KubeError } from './errors';
import { linesOf, parseJson, readPage, readText, refusalOf } from './responses';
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
  labelSelector?: string;
  metadataOnly: boolean;
}

function urlOf(
  { path, fieldSelector, labelSelector }: Collection,
  query: Record<string, string | undefined>,
): string {
  const pairs = Object.entries({
    fieldSelector,
    labelSelector,
    ...query,
  }).flatMap(([key, value]) => (value ? [[key, value]] : []));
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

  /** Throws a KubeError if the server would reject the merge patch. The response, which is the live object, is discarded. */
  async dryRunUpdate(
    path: string,
    patch: Mapping,
    signal: AbortSignal,
  ): Promise<void> {
    const send = this.#transport.dryRunUpdate?.bind(this.#transport);
    if (!send)
      throw new Error("The estate's transport cannot dry-run an update.");
    await this.#exchange(
      limited => send(path, { body: JSON.stringify(patch), signal: limited }),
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
    // Jittered, because thousands of watches start together, and renewing them all at once slows every page.
    const seconds = Math.ceil(
      (this.timing.watchTime / 1000) * ((1 + Math.random()) / 2),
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
