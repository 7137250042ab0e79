import type { LoggerService } from '@backstage/backend-plugin-api';
import type { NotificationService } from '@backstage/plugin-notifications-node';
import {
  composeNotices,
  errorMessage,
  fingerprint,
  planNotices,
  signalsOf,
  type Notice,
} from 'api-readiness-engine/internal';
import { API_READINESS_PLUGIN_ID } from 'backstage-plugin-api-readiness-common';
import type { Settings } from '../config/settings';
import type { Stores } from '../database/openStores';
import { ReadinessReader } from '../service/ReadinessReader';

export interface NotifierOptions {
  settings: Settings;
  stores: Stores;
  reader: ReadinessReader;
  notifications: NotificationService;
  logger: LoggerService;
}

/** Tells owners what has changed. Each change is claimed in the database before it is sent, so it is sent once. */
export class Notifier {
  #hasMissedPlugin = false;

  constructor(private readonly options: NotifierOptions) {}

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
      if (await this.#send(notice, scope)) continue;
      for (const key of keys)
        await stores.notices.swap(key, claimed.get(key)?.told, memory.get(key));
    }
  }

  /** Returns false if the send should be retried. */
  async #send({ owners, ...payload }: Notice, scope: string): Promise<boolean> {
    const { notifications, logger } = this.options;
    try {
      await notifications.send({
        recipients: { type: 'entity', entityRef: owners },
        payload: { ...payload, topic: API_READINESS_PLUGIN_ID, scope },
      });
      return true;
    } catch (error) {
      // The client's error has the status only in its text.
      const isAbsent = /status 404$/.test(errorMessage(error));
      if (!isAbsent)
        logger.warn(
          `A notification could not be sent, and will be tried again: ${errorMessage(error)}`,
        );
      else if (!this.#hasMissedPlugin)
        logger.info(
          'The notifications plugin is not installed, so owners are not notified.',
        );
      this.#hasMissedPlugin ||= isAbsent;
      return isAbsent;
    }
  }
}
