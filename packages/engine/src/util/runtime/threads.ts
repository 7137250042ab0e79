import { Worker, workerData, type WorkerOptions } from 'node:worker_threads';

/** Runs a module in a thread. A module that exports its `__filename` is found in both the source and the built package. */
export function startThread(file: string, options: WorkerOptions): Worker {
  return new Worker(file, {
    ...options,
    workerData: { ...options.workerData, entry: file },
    // When run from source, as under Jest, a thread needs a TypeScript loader. It never needs the process's preloads.
    execArgv: file.endsWith('.ts')
      ? [
          '--require',
          require.resolve('@backstage/cli/config/nodeTransform.cjs'),
        ]
      : [],
  });
}

/** Whether `startThread` started this thread for the module. */
export const isThreadFor = (file: string): boolean =>
  workerData?.entry === file;
