import type { Platform } from 'api-readiness-engine';
import { createTransportFactory } from '../transports';
import { EstateWatch, type EstateWatchOptions } from './EstateWatch';
import { Hubs } from './Hubs';
import type { Assignment, Inputs, WatchContext, Watching } from './protocol';

/** Watches the estates that it is assigned. They share one platform, and one watch of each hub. */
export class Watcher implements Watching {
  readonly #watches = new Map<string, EstateWatch>();
  readonly #hubs: Hubs;
  readonly #options: EstateWatchOptions;
  #platform?: Platform;

  constructor(context: WatchContext) {
    const { kubernetesPlugin, log } = context.main;
    const transportFor = createTransportFactory({
      kubernetesPlugin,
      logger: { warn: text => void log('warn', text) },
    });
    this.#hubs = new Hubs({ ...context, transportFor });
    this.#options = {
      ...context,
      transportFor,
      hubsOf: estate => this.#hubs.of(estate),
      platform: () => {
        if (!this.#platform) throw new Error('No platform has been sent');
        return this.#platform;
      },
    };
  }

  async setInputs({ platform, estateHubs }: Partial<Inputs>): Promise<void> {
    if (platform) this.#platform = platform;
    if (estateHubs) this.#hubs.estates = estateHubs;
  }

  async follow(assignments: Assignment[]): Promise<void> {
    const hubsRead = this.#hubs.poll();
    await Promise.all(
      assignments.map(assignment =>
        this.#watchOf(assignment.lease.estate).follow(assignment, hubsRead),
      ),
    );
  }

  async close(estate: string): Promise<void> {
    const watch = this.#watches.get(estate);
    this.#watches.delete(estate);
    await watch?.stop();
  }

  /** Call it once every estate is closed. */
  stop(): Promise<void> {
    return this.#hubs.stop();
  }

  #watchOf(name: string): EstateWatch {
    const estate = this.#options.settings.estates.find(e => e.name === name);
    if (!estate) throw new Error(`No estate is named ${name}`);
    const watch =
      this.#watches.get(name) ?? new EstateWatch(estate, this.#options);
    this.#watches.set(name, watch);
    return watch;
  }
}
