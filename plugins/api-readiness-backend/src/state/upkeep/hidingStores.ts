// Stores that redact free text as it is written and read. Repositories, estates and comments are redacted before they get here.
import {
  hideFreeText,
  hideInContent,
  hideInFailure,
  hideInReview,
  yieldToEventLoop,
} from 'api-readiness-engine';
import type { Failure } from 'backstage-plugin-api-readiness-common';
import type { Knex } from 'knex';
import { matchesSearch, sortKeyOf } from '../failureSearch';
import { FailureStore } from '../FailureStore';
import { HistoryStore } from '../HistoryStore';
import { InstanceStore } from '../InstanceStore';
import { PullRequestStore } from '../PullRequestStore';
import { RepositoryStore } from '../RepositoryStore';
import { RequestStore } from '../RequestStore';
import { ReviewStore } from '../ReviewStore';
import type { Hiding } from './Hiding';

async function mapInSlices<T>(
  items: T[],
  change: (item: T) => T,
): Promise<T[]> {
  const changed: T[] = [];
  for (const item of items) {
    await yieldToEventLoop();
    changed.push(change(item));
  }
  return changed;
}

export class HidingRepositoryStore extends RepositoryStore {
  constructor(
    knex: Knex,
    private readonly hiding: Hiding,
  ) {
    super(knex);
  }

  override async load(name: string) {
    const rules = this.hiding.pending;
    const reading = await super.load(name);
    if (!rules) return reading;
    const { content, lastGoodRegisters, error } = reading;
    return {
      ...reading,
      content: content && (await hideInContent(content, rules.prose)),
      lastGoodRegisters: hideFreeText(lastGoodRegisters, rules.prose),
      error: hideFreeText(error, rules.observed),
    };
  }

  override saveError(
    ...[name, triedAt, error]: Parameters<RepositoryStore['saveError']>
  ) {
    return super.saveError(name, triedAt, this.hiding.onWrite(error));
  }
}

/** `ofEstate` hides nothing, because an estate's writer uses it to find the rows that need replacing. */
export class HidingInstanceStore extends InstanceStore {
  constructor(
    knex: Knex,
    private readonly hiding: Hiding,
  ) {
    super(knex);
  }

  override async find(...query: Parameters<InstanceStore['find']>) {
    return this.hiding.onRead(await super.find(...query));
  }

  override async page(...query: Parameters<InstanceStore['page']>) {
    const page = await super.page(...query);
    return {
      ...page,
      items: await mapInSlices(page.items, one => this.hiding.onRead(one)),
    };
  }
}

const SEARCH_BATCH = 500;

export class HidingFailureStore extends FailureStore {
  constructor(
    knex: Knex,
    private readonly hiding: Hiding,
  ) {
    super(knex);
  }

  override async ongoingOn(estate: string) {
    return this.#hide(await super.ongoingOn(estate));
  }

  override async find(id: string) {
    const failure = await super.find(id);
    return failure && (await this.#hide([failure]))[0];
  }

  override async distinct(...query: Parameters<FailureStore['distinct']>) {
    return this.#hide(await super.distinct(...query));
  }

  override async page(...[filter, query]: Parameters<FailureStore['page']>) {
    const { limit, before, search = '' } = query;
    if (!this.hiding.pending || !search.trim()) {
      const page = await super.page(filter, query);
      return { ...page, items: await this.#hide(page.items) };
    }
    // `search_text` is not redacted yet, so match again after redacting. Otherwise even the total could reveal a secret.
    const found: Failure[] = [];
    let cursor: string | undefined;
    do {
      const batch = await super.page(filter, {
        ...query,
        limit: SEARCH_BATCH,
        before: cursor,
      });
      const hidden = await this.#hide(batch.items);
      found.push(...hidden.filter(one => matchesSearch(one, search)));
      cursor = batch.lastKey;
    } while (cursor);
    const rest = found.filter(
      one => before === undefined || sortKeyOf(one) < before,
    );
    return {
      items: rest.slice(0, limit),
      total: found.length,
      lastKey: rest.length > limit ? sortKeyOf(rest[limit - 1]) : undefined,
    };
  }

  async #hide(failures: Failure[]): Promise<Failure[]> {
    const rules = this.hiding.pending;
    return rules
      ? mapInSlices(failures, one => hideInFailure(one, rules.observed))
      : failures;
  }
}

export class HidingHistoryStore extends HistoryStore {
  constructor(
    knex: Knex,
    private readonly hiding: Hiding,
  ) {
    super(knex);
  }

  override async currentOn(estate: string) {
    return this.hiding.onRead(await super.currentOn(estate));
  }

  override async newestOf(...query: Parameters<HistoryStore['newestOf']>) {
    return this.hiding.onRead(await super.newestOf(...query));
  }

  override async page(...query: Parameters<HistoryStore['page']>) {
    const page = await super.page(...query);
    return { ...page, items: this.hiding.onRead(page.items) };
  }
}

export class HidingReviewStore extends ReviewStore {
  constructor(
    knex: Knex,
    private readonly hiding: Hiding,
  ) {
    super(knex);
  }

  override async newest(...query: Parameters<ReviewStore['newest']>) {
    const rules = this.hiding.pending;
    const all = await super.newest(...query);
    if (rules)
      for (const [subject, reviews] of all)
        all.set(
          subject,
          await mapInSlices(reviews, one => hideInReview(one, rules.prose)),
        );
    return all;
  }
}

export class HidingPullRequestStore extends PullRequestStore {
  constructor(
    knex: Knex,
    private readonly hiding: Hiding,
  ) {
    super(knex);
  }

  override async openActions() {
    return this.hiding.onRead(await super.openActions());
  }
}

export class HidingRequestStore extends RequestStore {
  constructor(
    knex: Knex,
    private readonly hiding: Hiding,
  ) {
    super(knex);
  }

  override async page(...query: Parameters<RequestStore['page']>) {
    const page = await super.page(...query);
    return { ...page, items: this.hiding.onRead(page.items) };
  }
}
