import { setImmediate as nextTurn } from 'node:timers/promises';
import { unique } from '../../util/json/values';

type Read<T> = (names: string[]) => Promise<T[]>;

/** Makes a function that runs the work given to it one at a time. */
export function createQueue(): <T>(work: () => Promise<T>) => Promise<T> {
  let last: Promise<unknown> = Promise.resolve();
  return work => {
    const result = last.then(work);
    last = result.catch(() => {});
    return result;
  };
}

/** Joins reads into one, until a turn of the event loop brings no more. */
export function batchReads<T>(read: Read<T>): Read<T> {
  const inTurn = createQueue();
  let waiting: string[][] = [];
  let batch: Promise<Map<string, T>>;

  async function readWaiting() {
    for (let seen = 0; seen < waiting.length; await nextTurn())
      seen = waiting.length;
    const wanted = unique(waiting.flat());
    waiting = [];
    const values = await read(wanted);
    return new Map(wanted.map((name, index) => [name, values[index]]));
  }

  return async names => {
    if (names.length === 0) return [];
    if (waiting.push(names) === 1) batch = inTurn(readWaiting);
    return batch.then(
      values => names.map(name => values.get(name) as T),
      // Together they may be over a limit that none of them is over alone.
      () => inTurn(() => read(names)),
    );
  };
}
