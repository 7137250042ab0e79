// Answers discovery, reviews, lists and watches for made-up estates, from a thread of its own.
const { execFileSync } = require('node:child_process');
const { once } = require('node:events');
const { Worker } = require('node:worker_threads');

const CERTIFICATE =
  'req -x509 -newkey rsa:2048 -nodes -keyout - -subj /CN=replay -addext subjectAltName=IP:127.0.0.1';

const counter = () => new Int32Array(new SharedArrayBuffer(4));

class ReplayServer {
  #counters = { lists: counter(), requests: counter() };
  #thread;
  #cert;
  #ports;

  /** @param shapes - By the estate's name: `apis`, `instances`, `unrelatedCrds` and each instance's `parts`. */
  static async start(shapes) {
    const server = new ReplayServer();
    const [key, cert] = execFileSync('openssl', CERTIFICATE.split(' '), {
      encoding: 'utf8',
      stdio: 'pipe',
    }).split(/(?=-----BEGIN)/);
    server.#cert = cert;
    server.#thread = new Worker(require.resolve('./replaying'), {
      workerData: { shapes, key, cert, counters: server.#counters },
    });
    [{ ports: server.#ports }] = await once(server.#thread, 'message');
    return server;
  }

  /** How many pages of lists have been asked for, on all estates. */
  get lists() {
    return Atomics.load(this.#counters.lists, 0);
  }

  get requests() {
    return Atomics.load(this.#counters.requests, 0);
  }

  kubeconfig(name) {
    const cluster = {
      server: `https://127.0.0.1:${this.#ports[name]}`,
      'certificate-authority-data': btoa(this.#cert),
    };
    return JSON.stringify({
      apiVersion: 'v1',
      kind: 'Config',
      clusters: [{ name: 'replay', cluster }],
      users: [{ name: 'replay', user: { token: 'none' } }],
      contexts: [
        { name: 'replay', context: { cluster: 'replay', user: 'replay' } },
      ],
      'current-context': 'replay',
    });
  }

  /** Sends the object to the watches that select it. Lists do not change. */
  modify(name, item) {
    this.#thread.postMessage({ name, item });
  }

  stop() {
    return this.#thread.terminate();
  }
}

module.exports = { ReplayServer };
