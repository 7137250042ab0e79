import { setImmediate as nextTurn } from 'node:timers/promises';

/** In milliseconds. */
const MIN_SLICE = 2;
const MAX_SLICE = 20;

// One queue for the process: with a slice each, twenty estates would block the event loop twenty times as long.
let queue = Promise.resolve();
let sliceEndsAt = 0;

async function startSlice(): Promise<void> {
  const askedAt = performance.now();
  await nextTurn();
  const now = performance.now();
  // The slice is as long as the time that other work just took, so that a busy portal does not starve this work.
  const others = now - Math.max(askedAt, sliceEndsAt);
  sliceEndsAt = now + Math.min(MAX_SLICE, Math.max(MIN_SLICE, others));
}

const isSliceOver = () => performance.now() >= sliceEndsAt;

/** Long work awaits this between its steps, so that the same process can serve requests. @public */
export async function yieldToEventLoop(): Promise<void> {
  if (isSliceOver()) await (queue = queue.then(startSlice));
}

/** Runs the steps to their end, yielding between them. */
export async function inSlices<T>(steps: Generator<unknown, T>): Promise<T> {
  for (;;) {
    // Checked first, since a step may cost less than a promise.
    if (isSliceOver()) await yieldToEventLoop();
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** Runs the steps to their end, in one go. */
export function atOnce<T>(steps: Generator<unknown, T>): T {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
