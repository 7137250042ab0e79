import { isDeepStrictEqual } from 'node:util';
import type { LoggerService } from '@backstage/backend-plugin-api';
import { errorMessage, unknownSpans } from 'api-readiness-engine';
import type { Settings } from '../config/settings';
import type { CountSyncError } from '../routes/metrics';
import type { Lease } from '../state/LeaseStore';
import type { Stores } from '../state/openStores';
import {
  describeWorkerLoss,
  writeFailureOf,
  type WriteFailure,
} from './workers/failures';

export interface EstateFaultsOptions {
  settings: Settings;
  stores: Stores;
  countError: CountSyncError;
  logger: LoggerService;
}

/** Makes an estate unknown when what is stored of it is out of date, until a write works. */
export class EstateFaults {
  constructor(private readonly options: EstateFaultsOptions) {}

  /** Returns false if the estate had this fault already. */
  noteFailure(estate: string, { message, fault }: WriteFailure): boolean {
    const { stores, settings, logger, countError } = this.options;
    const isNew = !isDeepStrictEqual(fault, stores.faults.estates.get(estate));
    if (fault) stores.faults.estates.set(estate, fault);
    countError('database', estate);
    // Keep the end of the message: Knex puts the whole statement, with its values, before the database's error.
    logger.warn(
      `The estate ${estate} could not be stored: ${settings.redact(message).slice(-500)}`,
    );
    return isNew;
  }

  noteError(estate: string, error: unknown): void {
    this.noteFailure(estate, writeFailureOf(error));
  }

  /** Stores what the lost worker could not, for other replicas and the timeline. */
  async noteWorkerLost(leases: Lease[], error: unknown): Promise<void> {
    const { stores, settings, logger, countError } = this.options;
    const fault = describeWorkerLoss(error);
    const names = leases.map(({ estate }) => estate);
    const trace =
      (error instanceof Error && error.stack) || errorMessage(error);
    logger.error(
      `The worker for ${names.join(', ')} was lost, and will be replaced. ${settings.redact(trace).slice(0, 4000)}`,
    );
    for (const estate of names) {
      stores.faults.estates.set(estate, fault);
      countError('estate', estate);
    }
    const now = new Date(stores.clock.now()).toISOString();
    for (const lease of leases) {
      try {
        await stores.estates.saveFault(lease, fault);
        await stores.estates.save(lease, {
          spans: unknownSpans(
            await stores.history.currentOn(lease.estate),
            `This estate cannot be read. ${fault.message}`,
            now,
          ),
        });
      } catch (failure) {
        this.noteError(lease.estate, failure);
      }
    }
  }
}
