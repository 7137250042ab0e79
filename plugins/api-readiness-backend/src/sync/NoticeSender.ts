import type { LoggerService } from '@backstage/backend-plugin-api';
import type { NotificationService } from '@backstage/plugin-notifications-node';
import { errorMessage, mapStrings, type Notice } from 'api-readiness-engine';
import {
  API_READINESS_PLUGIN_ID,
  storableText,
} from 'backstage-plugin-api-readiness-common/internal';

export interface SenderOptions {
  notifications: NotificationService;
  logger: LoggerService;
}

export class NoticeSender {
  #hasMissedPlugin = false;

  constructor(private readonly options: SenderOptions) {}

  /** Returns false if the send should be retried. */
  async send(notice: Notice, scope: string): Promise<boolean> {
    const { owners, ...payload } = mapStrings(notice, storableText);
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
          'The notifications plugin is not installed, so nobody is notified.',
        );
      this.#hasMissedPlugin ||= isAbsent;
      return isAbsent;
    }
  }
}
