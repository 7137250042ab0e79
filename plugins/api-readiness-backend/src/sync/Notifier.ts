import {
  composeNotices,
  fingerprint,
  lastStateOf,
  planNotices,
  signalsOf,
  silentKeysOf,
  type NotificationState,
} from 'api-readiness-engine';
import type { Settings } from '../config/settings';
import type { Stores } from '../state/openStores';
import { ReadinessReader } from '../state/ReadinessReader';
import { NoticeSender, type SenderOptions } from './NoticeSender';

export interface NotifierOptions extends SenderOptions {
  settings: Settings;
  stores: Stores;
  reader: ReadinessReader;
}

/** With nothing else changing, a review can still fall due, and stored states must be kept from expiring. */
const MAX_REST = 10 * 60_000;

/** Tells owners what has changed. A change is claimed before it is sent, so that one replica sends it, and stored as told only afterwards. */
export class Notifier {
  readonly #sender: NoticeSender;
  /** The last run that found every owner told of everything. */
  #settled?: { revision: string; at: number };

  constructor(private readonly options: NotifierOptions) {
    this.#sender = new NoticeSender(options);
  }

  async run(): Promise<void> {
    const { settings, stores, reader } = this.options;
    const { settle, pagePath } = settings.notifications;
    const [revision, at] = [await reader.revision(), stores.clock.now()];
    if (
      this.#settled?.revision === revision &&
      Math.abs(at - this.#settled.at) < MAX_REST
    )
      return;

    const reviewContext = await reader.reviewContext();
    const signals = signalsOf(reviewContext, pagePath);
    const memory = await stores.notices.recall([
      ...signals.flatMap(({ key, formerKey }) =>
        formerKey ? [key, formerKey] : key,
      ),
      ...silentKeysOf(reviewContext),
    ]);
    const plan = planNotices(
      signals,
      memory,
      reviewContext.now.getTime(),
      settle,
    );

    const isSettled =
      plan.length === 0 &&
      signals.every(one => lastStateOf(one, memory).state === one.state);
    this.#settled = isSettled ? { revision, at } : undefined;

    const claimed: ((typeof plan)[number] & { untold: NotificationState })[] =
      [];
    for (const step of plan) {
      const { key } = step.signal;
      const untold = lastStateOf(step.signal, memory);
      if (!step.isDue)
        await stores.notices.swap(key, memory.get(key), step.told);
      else if (await stores.notices.claim(key, memory.get(key), untold))
        claimed.push({ ...step, untold });
    }

    const byKey = new Map(claimed.map(step => [step.signal.key, step]));
    for (const { keys, notice } of composeNotices(
      claimed.map(step => step.signal),
    )) {
      const steps = keys.flatMap(key => byKey.get(key) ?? []);
      // A send that seemed to fail may have arrived. With the same scope, its retry replaces it.
      const scope = fingerprint(
        steps.map(({ signal, untold }) => [signal.key, untold]),
      );
      const isSent = await this.#sender.send(notice, scope);
      for (const { signal, untold, told } of steps)
        await stores.notices.swap(signal.key, untold, isSent ? told : untold);
    }
  }
}
