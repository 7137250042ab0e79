// Lets a benchmark count the heap of the plugin's worker, and leave out its start-up. It is loaded in both threads.
const { once } = require('node:events');
const threads = require('node:worker_threads');

const channel = new threads.BroadcastChannel('heap');
channel.unref();

/** In megabytes. */
function ownHeap() {
  global.gc();
  return process.memoryUsage().heapUsed / 2 ** 20;
}

if (!threads.isMainThread) {
  channel.onmessage = () => channel.postMessage(ownHeap());
  setImmediate(() => channel.postMessage('loaded'));
}

let hasWorker = false;

/** Of this thread and the worker. */
async function heap() {
  if (!hasWorker) return ownHeap();
  channel.postMessage('');
  const [{ data }] = await once(channel, 'message');
  return ownHeap() + data;
}

/** Resolves once the next worker has loaded its code, with a function that passes on the messages that it was sent meanwhile. */
function holdNextWorker() {
  const { Worker } = threads;
  return new Promise(resolve => {
    threads.Worker = function start(file, options) {
      threads.Worker = Worker;
      const execArgv = [...options.execArgv, '--require', __filename];
      const worker = new Worker(file, { ...options, execArgv });
      const held = [];
      worker.postMessage = message => held.push(message);
      channel.addEventListener(
        'message',
        () => {
          hasWorker = true;
          resolve(() => {
            delete worker.postMessage;
            for (const message of held) worker.postMessage(message);
          });
        },
        { once: true },
      );
      return worker;
    };
  });
}

module.exports = { heap, holdNextWorker };
