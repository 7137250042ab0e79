import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import type { ReadinessReader } from '../../state/ReadinessReader';
import { TIME_SLOT } from '../rest/AnswerCache';
import type { Followed, Viewer } from './Viewer';

const CHECK_INTERVAL = 250;
/** A route rests this many times as long as its answers took, so that viewers cannot crowd out requests. */
const REST = 4;

interface Update<Services> {
  viewer: Viewer<Services>;
  followed: Followed<Services>;
}

/**
 * Keeps this replica's open pages up to date. It looks at the stored revision for itself, because any replica may
 * write, and because nobody writes when an estate falls silent. With no page open it does nothing.
 */
export class Publisher<Services> {
  readonly #viewers = new Set<Viewer<Services>>();
  /** The ids of the routes that are being answered, or resting. A slow route holds up no other. */
  readonly #busy = new Set<string>();
  #isRunning = false;
  #loaded?: string;

  constructor(
    private readonly reader: Pick<ReadinessReader, 'revision' | 'state'>,
  ) {}

  add(viewer: Viewer<Services>): void {
    this.#viewers.add(viewer);
    if (!this.#isRunning) void this.#run();
  }

  remove(viewer: Viewer<Services>): void {
    this.#viewers.delete(viewer);
  }

  closeAll(): void {
    for (const viewer of this.#viewers) viewer.close();
  }

  // The scheduler would record each of these runs as a task.
  async #run(): Promise<void> {
    this.#isRunning = true;
    while (this.#viewers.size > 0) {
      await sleep(CHECK_INTERVAL, undefined, { ref: false });
      // While the database is down, pages poll, and so show the outage.
      if (this.#viewers.size > 0)
        await this.#check().catch(() => this.closeAll());
    }
    this.#isRunning = false;
  }

  async #check(): Promise<void> {
    const revision = await this.reader.revision();
    // Loaded first, so that no route has to rest for it.
    if (revision !== this.#loaded) await this.reader.state();
    this.#loaded = revision;
    const due = [...this.#viewers].flatMap(viewer =>
      viewer.due(revision).map(followed => ({ viewer, followed })),
    );
    const byRoute = Map.groupBy(due, ({ followed }) => followed.route.id);
    for (const [id, updates] of byRoute) {
      if (this.#busy.has(id)) continue;
      this.#busy.add(id);
      void this.#publish(updates, revision).then(() => this.#busy.delete(id));
    }
  }

  async #publish(updates: Update<Services>[], revision: string): Promise<void> {
    let spent = 0;
    for (const { viewer, followed } of updates) {
      const start = performance.now();
      await viewer.update(followed, revision).catch(() => viewer.close());
      spent += performance.now() - start;
      await setImmediate();
    }
    await sleep(Math.min(REST * spent, TIME_SLOT), undefined, { ref: false });
  }
}
