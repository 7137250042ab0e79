import { readinessOn, shorten } from 'api-readiness-engine';
import {
  labelOfApi,
  refusesRequests,
  type Verdict,
} from 'backstage-plugin-api-readiness-common/internal';
import { NoticeSender } from './NoticeSender';
import type { NotifierOptions } from './Notifier';

/** No reason is quoted, because the user's permissions cannot be checked here. */
const CAVEATS: Partial<Record<Verdict, string>> = {
  degraded: ' It is degraded there, so read its card first.',
  unproven: ' No instance has shown yet that it works there.',
};

/** Tells each waiting user, once, that an API has become requestable. */
export class WatchNotifier {
  readonly #sender: NoticeSender;

  constructor(private readonly options: NotifierOptions) {
    this.#sender = new NoticeSender(options);
  }

  async run(): Promise<void> {
    const { settings, stores, reader } = this.options;
    const { settle, pagePath } = settings.notifications;
    const { watches } = stores;
    const subjects = await watches.subjects();
    if (subjects.length === 0) return;
    const { platform, statuses } = await reader.state();
    const apis = new Map(platform.apis.map(api => [api.id, api]));
    for (const { wasRequestable, ...subject } of subjects) {
      const api = apis.get(subject.api);
      const status = statuses.find(({ name }) => name === subject.estate);
      // Another replica may have a newer config.
      if (!api || !status) continue;
      const { verdict } = readinessOn(status, api.id);
      if (refusesRequests(verdict)) {
        if (wasRequestable) await watches.markRefusing(subject);
        continue;
      }
      for (const watch of await watches.markRequestable(subject, settle)) {
        if (!(await watches.claim(watch.id))) continue;
        // A send that seemed to fail may have arrived. With the same scope, its retry replaces it.
        const isSent = await this.#sender.send(
          {
            owners: [watch.user_ref],
            title: shorten(
              `You can now request ${labelOfApi(api)} on ${status.name}`,
              250,
            ),
            description: `You asked to be told when it works.${CAVEATS[verdict] ?? ''}`,
            link: `${pagePath}?${new URLSearchParams({ showApi: api.id })}`,
            severity: 'normal',
          },
          `watch:${watch.id}`,
        );
        if (isSent) await watches.remove({ id: watch.id });
        else await watches.release(watch.id);
      }
    }
  }
}
