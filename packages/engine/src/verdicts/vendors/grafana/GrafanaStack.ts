import { fingerprint } from '../../../util/json/fingerprint';
import {
  asMappings,
  asString,
  at,
  errorMessage,
} from '../../../util/json/values';
import { MARK } from '../../../util/redaction/mark';
import { readGrafanaObject, type GrafanaObject } from './readGrafanaObject';

/** @public */
export interface GrafanaStackOptions {
  url: string;
  token: string;
  /** As Grafana's API names it, such as `stacks-123` or `default`. */
  namespace: string;
  /** The time between two reads, in milliseconds. */
  interval: number;
}

export type GrafanaCollection = 'connections' | 'repositories';
export type GrafanaListing =
  { reports: Map<string, GrafanaObject> } | { error: string };

const PAGE_SIZE = 200;
const MAX_PAGES = 50;
const MAX_BYTES = 16 * 1024 * 1024;
const TIMEOUT = 20_000;
const MAX_WAIT = 60 * 60_000;

async function readJson(response: Response): Promise<unknown> {
  const chunks: Uint8Array[] = [];
  const reader = response.body?.getReader();
  let size = 0;
  for (
    let next = await reader?.read();
    next && !next.done;
    next = await reader?.read()
  ) {
    size += next.value.length;
    if (size > MAX_BYTES) throw new Error('Its answer is too large.');
    chunks.push(next.value);
  }
  try {
    return JSON.parse(Buffer.concat(chunks).toString());
  } catch {
    // The parser's own message quotes the answer.
    throw new Error('Its answer is not JSON.');
  }
}

/** Lists one stack's connections and repositories. It sends only GETs, one at a time, and follows no redirect. */
export class GrafanaStack {
  readonly #listings = new Map<GrafanaCollection, GrafanaListing>();
  readonly #lastRead = new Map<GrafanaCollection, Map<string, GrafanaObject>>();
  #nextAt = 0;
  #readAt = 0;
  #running?: Promise<void>;
  #revision = '';

  constructor(private readonly options: GrafanaStackOptions) {}

  get revision(): string {
    return this.#isFresh ? this.#revision : 'old';
  }

  listing(collection: GrafanaCollection): GrafanaListing {
    const listing = this.#listings.get(collection);
    return listing && (this.#isFresh || 'error' in listing)
      ? listing
      : { error: 'It has not been read lately.' };
  }

  /** Reads again if that is due. However many estates call this, the stack is asked once. */
  async refresh(): Promise<void> {
    // A read in the future was made before the clock was corrected.
    const isDue = Date.now() >= this.#nextAt || Date.now() < this.#readAt;
    if (!this.#running && isDue)
      this.#running = this.#read().finally(() => (this.#running = undefined));
    await this.#running;
  }

  get #isFresh(): boolean {
    return Date.now() - this.#readAt < 3 * this.options.interval + 3 * TIMEOUT;
  }

  async #read(): Promise<void> {
    const { interval, token } = this.options;
    // The token may have a form that no rule recognises.
    const hide = (text: string) => text.replaceAll(token, MARK);
    const listings: [GrafanaCollection, GrafanaListing][] = [];
    this.#nextAt = 0;
    for (const collection of ['connections', 'repositories'] as const) {
      listings.push([
        collection,
        await this.#list(collection, hide).then(
          reports => ({ reports }),
          error => ({ error: hide(errorMessage(error)) }),
        ),
      ]);
    }
    for (const [collection, listing] of listings)
      this.#listings.set(collection, listing);
    this.#revision = fingerprint(
      listings.map(([, listing]) =>
        'error' in listing ? listing : [...listing.reports],
      ),
    );
    this.#readAt = Date.now();
    this.#nextAt = Math.max(this.#nextAt, this.#readAt + interval);
  }

  async #list(
    collection: GrafanaCollection,
    hide: (text: string) => string,
  ): Promise<Map<string, GrafanaObject>> {
    const reports = new Map<string, GrafanaObject>();
    let next: string | undefined;
    for (let pages = 0; pages < MAX_PAGES; pages++) {
      const page = await this.#get(collection, next);
      const items = at(page, 'items');
      if (!Array.isArray(items) && items !== null)
        throw new Error('Its answer is not a list.');
      for (const item of asMappings(items)) {
        const name = String(at(item, 'metadata', 'name'));
        const before = this.#lastRead.get(collection)?.get(name);
        reports.set(name, readGrafanaObject(item, hide, Date.now(), before));
      }
      next = asString(at(page, 'metadata', 'continue'));
      if (!next) {
        this.#lastRead.set(collection, reports);
        return reports;
      }
    }
    throw new Error(`It has more than ${MAX_PAGES * PAGE_SIZE} ${collection}.`);
  }

  async #get(
    collection: GrafanaCollection,
    next: string | undefined,
  ): Promise<unknown> {
    const { url, token, namespace } = this.options;
    if (Date.now() < this.#nextAt)
      throw new Error('It asks us to slow down (429).');
    const query = new URLSearchParams({
      limit: String(PAGE_SIZE),
      ...(next && { continue: next }),
    });
    const response = await fetch(
      `${url.replace(/\/$/, '')}/apis/provisioning.grafana.app/v0alpha1/namespaces/${encodeURIComponent(namespace)}/${collection}?${query}`,
      {
        headers: {
          Accept: 'application/json',
          Authorization: `Bearer ${token}`,
        },
        redirect: 'manual',
        signal: AbortSignal.timeout(TIMEOUT),
      },
    );
    if (response.status === 200) return readJson(response);
    await response.body?.cancel();
    if (response.status === 429)
      this.#nextAt =
        Date.now() +
        Math.min(
          MAX_WAIT,
          (Number(response.headers.get('retry-after')) || 300) * 1000,
        );
    const hint =
      response.status === 403 && collection === 'connections'
        ? ' Reading connections takes the Admin role, or their read permission.'
        : '';
    throw new Error(`It answers ${response.status}.${hint}`);
  }
}
