import type { SchedulerService } from '@backstage/backend-plugin-api';
import type { Journal } from '../pullRequests/Journal';
import {
  PullRequestFollower,
  type PullRequestFollowerOptions,
} from '../pullRequests/PullRequestFollower';
import { NoticeSender } from './NoticeSender';
import { Notifier } from './Notifier';
import { RequestFollower } from './RequestFollower';
import { WatchNotifier } from './WatchNotifier';
import { WeeklyNotifier, type WeeklyOptions } from './WeeklyNotifier';

export interface FollowingOptions
  extends PullRequestFollowerOptions, WeeklyOptions {
  scheduler: SchedulerService;
  journal: Journal;
}

/** Schedules the following of pull requests and requests, and notifications. */
export async function startFollowing(options: FollowingOptions): Promise<void> {
  const { settings, scheduler, journal } = options;
  const pullRequests = new PullRequestFollower(options);
  const requests = new RequestFollower({
    ...options,
    pullRequests,
    sender: new NoticeSender(options),
  });
  const often = { frequency: { seconds: 10 }, timeout: { minutes: 5 } };
  await scheduler.scheduleTask({
    ...often,
    id: 'api-readiness-journal',
    scope: 'local',
    fn: () => journal.retry(),
  });
  await scheduler.scheduleTask({
    ...often,
    id: 'api-readiness-requests',
    async fn(signal) {
      await pullRequests.run();
      await requests.run(signal);
    },
  });
  if (settings.notifications.enabled) {
    const notifier = new Notifier(options);
    const watches = new WatchNotifier(options);
    const weekly = new WeeklyNotifier(options);
    await scheduler.scheduleTask({
      id: 'api-readiness-notifications',
      frequency: { seconds: 15 },
      timeout: { minutes: 2 },
      async fn() {
        await notifier.run();
        await watches.run();
        await weekly.run();
      },
    });
  }
}
