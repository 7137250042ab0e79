import {
  composeNotices,
  fingerprint,
  planNotices,
  signalsOf,
} from 'api-readiness-engine/internal';
import type { Settings } from '../config/settings';
import type { Stores } from '../database/openStores';
import { ReadinessReader } from '../service/ReadinessReader';
import { NoticeSender, type SenderOptions } from './NoticeSender';

export interface NotifierOptions extends SenderOptions {
  settings: Settings;
  stores: Stores;
  reader: ReadinessReader;
}

/** Tells owners what has changed. Each change is claimed in the database before it is sent, so it is sent once. */
export class Notifier {
  readonly #sender: NoticeSender;

  constructor(private readonly options: NotifierOptions) {
    this.#sender = new NoticeSender(options);
  }

  async run(): Promise<void> {
    const { settings, stores, reader } = this.options;
    const { settle, pagePath } = settings.notifications;
    const reviewContext = await reader.reviewContext();
    const memory = await stores.notices.all();
    const plan = planNotices(
      signalsOf(reviewContext, pagePath),
      memory,
      reviewContext.now.getTime(),
      settle,
    );

    const claimed = new Map<string, (typeof plan)[number]>();
    for (const step of plan) {
      const { key } = step.signal;
      if (
        (await stores.notices.swap(key, memory.get(key), step.told)) &&
        step.isDue
      )
        claimed.set(key, step);
    }
    for (const { keys, notice } of composeNotices(
      [...claimed.values()].map(step => step.signal),
    )) {
      // A send that seemed to fail may have arrived. With the same scope, its retry replaces it.
      const scope = fingerprint(
        keys.map(key => [key, memory.get(key) ?? null]),
      );
      if (await this.#sender.send(notice, scope)) continue;
      for (const key of keys)
        await stores.notices.swap(key, claimed.get(key)?.told, memory.get(key));
    }
  }
}
