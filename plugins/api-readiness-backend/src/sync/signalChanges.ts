import { setTimeout as sleep } from 'node:timers/promises';
import type {
  LifecycleService,
  LoggerService,
} from '@backstage/backend-plugin-api';
import type { SignalsService } from '@backstage/plugin-signals-node';
import { errorMessage } from 'api-readiness-engine';
import { CHANGES_CHANNEL } from 'backstage-plugin-api-readiness-common/internal';
import type { Audience } from '../routes/rest/Audience';
import type { ReadinessReader } from '../state/ReadinessReader';

const CHECK_INTERVAL = 250;

interface SignalOptions {
  reader: Pick<ReadinessReader, 'revision'>;
  audience: Audience;
  signals: SignalsService;
  lifecycle: LifecycleService;
  logger: LoggerService;
}

/**
 * Tells open pages when the stored state changes. Every replica looks for itself, because a signal leaves
 * its process only if the portal has the events backend, and because nobody writes when an estate falls silent.
 */
export function signalChanges({
  reader,
  audience,
  signals,
  lifecycle,
  logger,
}: SignalOptions): void {
  let isStopped = false;
  let last: string | undefined;

  async function check() {
    const revision = await reader.revision();
    if (revision === last || isStopped) return;
    last = revision;
    // Not awaited: a slow event bus must not hold up the next signal, which this replica's pages get first.
    signals
      .publish({
        recipients: { type: 'broadcast' },
        channel: CHANGES_CHANNEL,
        message: { pace: audience.pace() },
      })
      .catch(error =>
        logger.debug(`A signal could not be published: ${errorMessage(error)}`),
      );
  }

  // The scheduler would record each of these runs as a task.
  async function loop() {
    while (!isStopped) {
      // The sync logs an outage of the database, and pages poll meanwhile.
      await check().catch(() => {});
      await sleep(CHECK_INTERVAL, undefined, { ref: false });
    }
  }

  lifecycle.addStartupHook(() => void loop());
  lifecycle.addShutdownHook(() => {
    isStopped = true;
  });
}
