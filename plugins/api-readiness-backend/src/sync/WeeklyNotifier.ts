import {
  fingerprint,
  nextMonday,
  weeklyNotice,
  yieldToEventLoop,
} from 'api-readiness-engine';
import { InboxService } from '../routes/inbox/InboxService';
import type { ReportService } from '../routes/report/ReportService';
import { NoticeSender } from './NoticeSender';
import type { NotifierOptions } from './Notifier';

export interface WeeklyOptions extends NotifierOptions {
  report: ReportService;
}

/** Sends each owner who asked for it their inbox, once a week. */
export class WeeklyNotifier {
  readonly #sender: NoticeSender;
  readonly #inbox: InboxService;

  constructor(private readonly options: WeeklyOptions) {
    const { reader, stores, settings, report } = options;
    this.#sender = new NoticeSender(options);
    this.#inbox = new InboxService(reader, stores, settings, report);
  }

  async run(): Promise<void> {
    const { inboxes, clock } = this.options.stores;
    const { pagePath } = this.options.settings.notifications;
    for (const { week, owner } of await inboxes.due(clock.now())) {
      if (!owner || !(await inboxes.claim(week))) continue;
      const user = week.user_ref;
      const notice = weeklyNotice(
        await this.#inbox.summaryFor(user, owner),
        pagePath,
      );
      // A send that seemed to fail may have arrived. With the same scope, its retry replaces it.
      const isDone =
        !notice ||
        (await this.#sender.send(
          { ...notice, owners: [user] },
          `inbox:${fingerprint(week)}`,
        ));
      await inboxes.release(
        week,
        isDone ? nextMonday(clock.now()) : week.due_at,
      );
      await yieldToEventLoop();
    }
  }
}
