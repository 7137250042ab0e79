import {
  parentPort,
  type ResourceLimits,
  type Worker,
} from 'node:worker_threads';
import { at, errorMessage } from '../../util/json/values';
import { isThreadFor, startThread } from '../../util/runtime/threads';
import { yieldToEventLoop } from '../../util/runtime/timeSlices';

const MAX_THREADS = 2;
/** In milliseconds. Only ending a thread gives all of its memory back. */
const MAX_IDLE = 10_000;
/** In milliseconds: time for a thread to kill the programs that it started, and to remove their files. */
const GRACE = 1000;

type Request<Job, Item> = { items: Item[] } | { job: Job } | { abort: true };
type Answer<Result> = { result: Result } | { error: string };

/** Serves a pool's jobs, if a pool started this thread for `file`. */
export function serveJobs<Job, Item, Result>(
  file: string,
  work: (job: Job, items: Item[], signal: AbortSignal) => Promise<Result>,
): void {
  const port = parentPort;
  if (!port || !isThreadFor(file)) return;
  const controller = new AbortController();
  const batches: Item[][] = [];
  port.on('message', async (request: Request<Job, Item>) => {
    if ('items' in request) batches.push(request.items);
    else if ('abort' in request) controller.abort();
    else
      port.postMessage(
        await work(
          request.job,
          batches.splice(0).flat(),
          controller.signal,
        ).then(
          result => ({ result }),
          error => ({ error: errorMessage(error) }),
        ),
      );
  });
}

function explain(error: unknown): Error {
  return new Error(
    at(error, 'code') === 'ERR_WORKER_OUT_OF_MEMORY'
      ? "The thread that parses the repository ran out of memory. Exclude its largest files, or raise Node's --max-old-space-size."
      : `The thread that parses the repository stopped: ${errorMessage(error)}`,
  );
}

/** Runs jobs in threads that keep nothing between them, so that losing one loses only its job. */
export class ThreadPool<Job, Item, Result> {
  readonly #idle = new Map<Worker, NodeJS.Timeout>();
  readonly #waiting: (() => void)[] = [];
  #busy = 0;

  /** @param file - A module that calls `serveJobs`. */
  constructor(
    private readonly file: string,
    private readonly resourceLimits?: ResourceLimits,
  ) {}

  /** @param batches - The job's items. Copying them to a worker blocks the main thread, so each batch is small. */
  async run(
    job: Job,
    batches: Iterable<Item[]>,
    signal?: AbortSignal,
  ): Promise<Result> {
    if (this.#busy < MAX_THREADS) this.#busy += 1;
    else await new Promise<void>(resolve => this.#waiting.push(resolve));
    try {
      signal?.throwIfAborted();
      const answer = await this.#ask(this.#take(), job, batches, signal);
      if ('error' in answer) throw new Error(answer.error);
      return answer.result;
    } finally {
      const next = this.#waiting.shift();
      if (next) next();
      else this.#busy -= 1;
    }
  }

  async #ask(
    worker: Worker,
    job: Job,
    batches: Iterable<Item[]>,
    signal?: AbortSignal,
  ): Promise<Answer<Result>> {
    const post = (request: Request<Job, Item>) => worker.postMessage(request);
    async function send() {
      for (const items of batches) {
        post({ items });
        await yieldToEventLoop();
        signal?.throwIfAborted();
      }
      post({ job });
    }
    let stopListening = () => {};
    try {
      const answer = await new Promise<Answer<Result>>((resolve, reject) => {
        const fail = (error: unknown) => reject(explain(error));
        const exit = (code: number) => fail(`it exited with code ${code}`);
        const abort = () => reject(signal?.reason);
        worker.on('message', resolve).on('error', fail).on('exit', exit);
        signal?.addEventListener('abort', abort);
        stopListening = () => {
          worker.off('message', resolve).off('error', fail).off('exit', exit);
          signal?.removeEventListener('abort', abort);
        };
        send().catch(reject);
      });
      const end = () => this.#idle.delete(worker) && worker.terminate();
      this.#idle.set(worker, setTimeout(end, MAX_IDLE).unref());
      return answer;
    } catch (error) {
      post({ abort: true });
      setTimeout(() => worker.terminate(), GRACE).unref();
      throw error;
    } finally {
      stopListening();
      worker.unref();
    }
  }

  #take(): Worker {
    for (const [worker, timer] of this.#idle) {
      clearTimeout(timer);
      this.#idle.delete(worker);
      worker.ref();
      return worker;
    }
    const worker = startThread(this.file, {
      resourceLimits: this.resourceLimits,
    });
    // An error that nothing listens for would end the process.
    const forget = () => this.#idle.delete(worker);
    return worker.on('error', forget).on('exit', forget);
  }
}
