import type { SchedulerService } from '@backstage/backend-plugin-api';
import { Notifier, type NotifierOptions } from './Notifier';
import { OwnerActionFollower } from './OwnerActionFollower';
import { RequestFollower, type FollowerOptions } from './RequestFollower';

export interface FollowingOptions extends FollowerOptions, NotifierOptions {
  scheduler: SchedulerService;
  refresh(): Promise<boolean>;
}

/** Schedules the following of pull requests and requests, and owners' notifications. */
export async function startFollowing(options: FollowingOptions): Promise<void> {
  const { settings, scheduler, refresh } = options;
  const follower = new RequestFollower(options);
  await scheduler.scheduleTask({
    id: 'api-readiness-requests',
    frequency: { seconds: 10 },
    timeout: { minutes: 5 },
    fn: signal => follower.run(signal),
  });
  const actions = new OwnerActionFollower(
    options,
    options.stores.ownerActions,
    refresh,
  );
  await scheduler.scheduleTask({
    id: 'api-readiness-owner-actions',
    frequency: { seconds: 10 },
    timeout: { minutes: 5 },
    fn: () => actions.run(),
  });
  if (settings.notifications.enabled) {
    const notifier = new Notifier(options);
    await scheduler.scheduleTask({
      id: 'api-readiness-notifications',
      frequency: { seconds: 15 },
      timeout: { minutes: 2 },
      fn: () => notifier.run(),
    });
  }
}
