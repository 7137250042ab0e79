import {
  asMapping,
  asNumber,
  asString,
  at,
  type Mapping,
} from '../../util/json/values';
import { ConnectionRetired, KubeError } from './errors';
import { OpenWatches } from './OpenWatches';
import {
  parseJson,
  readLines,
  readPage,
  readText,
  refusalOf,
} from './responses';
import { TIMING } from './timing';
import type { KubeResponse, KubeTransport } from './transport';
import { withDeadline } from './waiting';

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

/** Speaks the Kubernetes API over a transport, with a deadline on every request. */
export class KubeClient {
  readonly #transport: KubeTransport;
  readonly #waiting: (() => void)[] = [];
  #reads = 0;

  constructor(
    transport: KubeTransport,
    private readonly timing = TIMING,
    private readonly watches: OpenWatches = new OpenWatches(
      review => this.#reviewRules(review),
      timing,
    ),
  ) {
    this.#transport = transport;
  }

  /** A client for the same estate, whose lists do not queue with this one's. */
  withOwnQueue(): KubeClient {
    return new KubeClient(this.#transport, this.timing, this.watches);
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
    await this.#exchange(
      limited =>
        this.#transport.dryRunUpdate(path, {
          body: JSON.stringify(patch),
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

  #reviewRules(review: Mapping): Promise<Mapping> {
    return this.#exchange(
      signal =>
        this.#transport.reviewRules({ body: JSON.stringify(review), signal }),
      new AbortController().signal,
      this.timing.answerTimeout,
    );
  }

  async #exchange(
    send: (signal: AbortSignal) => Promise<KubeResponse>,
    signal: AbortSignal,
    timeout: number,
    read = readText,
  ): Promise<Mapping> {
    if (this.#transport.signIn) await this.#transport.signIn(signal);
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

  /** Passes on events until the server ends the watch. An `ERROR` event is thrown. */
  async watch(
    collection: Collection,
    resourceVersion: string,
    signal: AbortSignal,
    onEvent: (type: string, object: Mapping) => void,
  ): Promise<void> {
    const { answerTimeout, bookmarkTimeout } = this.timing;
    const { seconds, release } = this.watches.plan.book();
    const url = urlOf(collection, {
      watch: '1',
      allowWatchBookmarks: 'true',
      resourceVersion,
      timeoutSeconds: String(seconds),
    });
    const accept = collection.metadataOnly
      ? metadataType('PartialObjectMetadata')
      : JSON_TYPE;
    const deadline = withDeadline(signal, seconds * 1000 + answerTimeout);
    let isRenewed = false;
    const watch = {
      path: collection.path,
      endsAt: Date.now() + seconds * 1000,
      renew() {
        isRenewed = true;
        deadline.abort();
      },
    };
    let silence: NodeJS.Timeout | undefined;
    this.watches.add(watch);
    try {
      const response = await this.#transport.get(url, {
        accept,
        signal: deadline.signal,
      });
      this.watches.noteAnswer(watch, response.status);
      if (response.status !== 200) throw await refusalOf(response);
      await readLines(response.body, line => {
        const event = parseJson(line);
        const object = asMapping(event.object);
        if (event.type === 'ERROR')
          throw new KubeError(
            asNumber(object.code) ?? 500,
            asString(object.message) ?? 'no message',
          );
        // A proxy may lose one watch, and keep its connection alive.
        if (event.type === 'BOOKMARK')
          silence ??= setTimeout(watch.renew, bookmarkTimeout);
        silence?.refresh();
        onEvent(String(event.type), object);
      });
    } catch (error) {
      if (!isRenewed && !(error instanceof ConnectionRetired))
        throw deadline.explain(error);
    } finally {
      this.watches.delete(watch);
      release();
      clearTimeout(silence);
      deadline.clear();
    }
  }
}
