import { MessageChannel, type Worker } from 'node:worker_threads';
import { startThread, yieldToEventLoop } from 'api-readiness-engine';
import { connect, serveBlocking } from './calls';
import { WorkerHungError } from './failures';
import type { Assignment, Inputs, WatchContext, Watching } from './protocol';
import { answerCheck } from './remoteChecks';
import {
  WATCH_THREAD,
  type MainCalls,
  type ModuleCalls,
  type ThreadCalls,
  type ThreadData,
} from './watchThread';

/** In milliseconds. */
const PING_INTERVAL = 10_000;
/** Counted in pings, so that a process that was suspended does not blame its workers. */
const MAX_UNANSWERED = 12;

export interface ThreadOptions extends WatchContext {
  redactPatterns: string[];
}

/** A `Watcher` in a worker thread. Once the thread is lost, its calls resolve and do nothing. */
export class WatcherThread implements Watching {
  readonly #worker: Worker;
  readonly #remote;
  readonly #storeCalls = new Set<Promise<unknown>>();
  #unanswered = 0;
  #isStopped = false;

  /** @param onLost - Called when nothing that the thread asked for is still being written. */
  constructor(
    private readonly options: ThreadOptions,
    onLost: (error: unknown) => void,
  ) {
    const { settings, checks, redactPatterns, main, reportOn } = options;
    const { port1, port2 } = new MessageChannel();
    const isAnswered = new Int32Array(new SharedArrayBuffer(4));
    const checkIds = checks.map(({ id }) => id);
    serveBlocking({ port: port1, isAnswered }, {
      reportOn,
      runCheck: (id, view) => answerCheck(checks[checkIds.indexOf(id)], view),
    } satisfies ModuleCalls);
    this.#worker = startThread(WATCH_THREAD, {
      workerData: {
        settings,
        checkIds,
        redactPatterns,
        modules: { port: port2, isAnswered },
      } satisfies ThreadData,
      transferList: [port2],
      // Node 24 would let the young generation grow to four times this.
      resourceLimits: { maxYoungGenerationSizeMb: 48 },
    });
    this.#remote = connect<ThreadCalls, MainCalls>(this.#worker, {
      ...main,
      callStore: (...call) => this.#callStore(...call),
    });

    let cause: unknown;
    const pings = setInterval(() => {
      if (++this.#unanswered <= MAX_UNANSWERED) return void this.#mirror();
      cause ??= new WorkerHungError('It has not answered for two minutes.');
      return void this.#worker.terminate();
    }, PING_INTERVAL).unref();
    this.#worker.on('error', error => (cause ??= error));
    this.#worker.on('exit', async code => {
      clearInterval(pings);
      port1.close();
      this.#remote.$close();
      await Promise.allSettled(this.#storeCalls);
      if (!this.#isStopped)
        onLost(cause ?? new Error(`It exited with code ${code}.`));
    });
  }

  setInputs(inputs: Partial<Inputs>): Promise<void> {
    return this.#unlessLost(this.#remote.setInputs(inputs));
  }

  async follow(assignments: Assignment[]): Promise<void> {
    await Promise.all([
      this.#mirror(),
      this.#unlessLost(this.#remote.follow(assignments)),
    ]);
  }

  close(estate: string): Promise<void> {
    return this.#unlessLost(this.#remote.close(estate));
  }

  async stop(): Promise<void> {
    this.#isStopped = true;
    await this.#worker.terminate();
  }

  async #mirror(): Promise<void> {
    const { clock, hiding } = this.options.stores;
    await this.#unlessLost(
      this.#remote.mirror({
        clockOrigin: clock.origin,
        isPurged: !hiding.pending,
      }),
    );
    this.#unanswered = 0;
  }

  #callStore(name: string, method: string, args: unknown[]): Promise<unknown> {
    const store = Reflect.get(this.options.stores, name);
    // SQLite never waits, so writes that arrive together would otherwise run with no request between them.
    const call = yieldToEventLoop().then(() => store[method](...args));
    this.#storeCalls.add(call);
    return call.finally(() => this.#storeCalls.delete(call));
  }

  async #unlessLost(call: Promise<void>): Promise<void> {
    await call.catch(error => {
      if (!this.#remote.$closed) throw error;
    });
  }
}
