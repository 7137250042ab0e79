import { ConflictError } from '@backstage/errors';
import { readinessOn } from 'api-readiness-engine';
import {
  isWatchable,
  type Watches,
  type WatchInput,
} from 'backstage-plugin-api-readiness-common/internal';
import type { Settings } from '../../config/settings';
import type { ReadinessReader } from '../../state/ReadinessReader';
import type { WatchStore } from '../../state/WatchStore';
import { findApi, findEstate } from '../lookup';

/** Who wants to be told when an API becomes requestable. `WatchNotifier` tells them. */
export class WatchService {
  constructor(
    private readonly reader: ReadinessReader,
    private readonly store: WatchStore,
    private readonly settings: Settings,
  ) {}

  async get(api: string, user: string): Promise<Watches> {
    findApi(await this.reader.platform(), api);
    const { enabled } = this.settings.notifications;
    return {
      enabled,
      estates: enabled ? await this.store.estatesOf(user, api) : [],
    };
  }

  async set(
    api: string,
    user: string,
    { estate, watching }: WatchInput,
  ): Promise<Watches> {
    const index = this.settings.estates.indexOf(
      findEstate(this.settings, estate),
    );
    const { platform, statuses } = await this.reader.state();
    findApi(platform, api);
    const { verdict } = readinessOn(statuses[index], api);
    if (!watching) await this.store.remove({ user_ref: user, api, estate });
    else if (!this.settings.notifications.enabled)
      throw new ConflictError('Notifications are turned off in this portal');
    else if (!isWatchable(verdict))
      throw new ConflictError(
        `You can wait only for an API that is blocked or not installed. On ${estate}, this one is ${verdict}`,
      );
    else await this.store.add({ user_ref: user, api, estate });
    return this.get(api, user);
  }
}
