import { once } from 'node:events';
import http2 from 'node:http2';
import type { Socket } from 'node:net';
import { ConnectionRetired } from '../errors';
import type { Timing } from '../timing';
import type { KubeRequest, KubeResponse } from '../transport';

/** As in client-go. With the default of 64 kB, a list would wait a round trip for each 64 kB. */
const STREAM_WINDOW = 4 * 2 ** 20;
const CONNECTION_WINDOW = 2 ** 30;
/** Each frame costs a call into JavaScript. */
const FRAME_SIZE = 2 ** 20;
/** Well under the time after which a server or a load balancer drops an idle connection. */
export const IDLE_TIMEOUT = 1000;

/** One HTTP/2 connection. It closes itself when it is dead, or has nothing to do. */
export class Http2Connection {
  readonly #session: http2.ClientHttp2Session;
  #streams = 0;
  #maxStreams = 0;
  #idleTimer?: NodeJS.Timeout;

  /** Resolves once the server has said how many streams it allows. */
  static async open(
    server: URL,
    socket: Socket,
    timing: Timing,
  ): Promise<Http2Connection> {
    const connection = new Http2Connection(server, socket, timing);
    await once(connection.#session, 'remoteSettings');
    if (connection.#maxStreams === 0)
      throw new Error('The server accepts no requests.');
    return connection;
  }

  private constructor(server: URL, socket: Socket, timing: Timing) {
    const session = http2.connect(server.origin, {
      createConnection: () => socket,
      settings: {
        enablePush: false,
        initialWindowSize: STREAM_WINDOW,
        maxFrameSize: FRAME_SIZE,
      },
    });
    this.#session = session;
    // Each stream gets the error too.
    session.on('error', () => {});
    // Node would end the streams as if they were complete.
    socket.prependListener('close', () =>
      session.destroy(new Error('The connection was closed.')),
    );
    session.once('connect', () =>
      session.setLocalWindowSize(CONNECTION_WINDOW),
    );
    session.on('remoteSettings', ({ maxConcurrentStreams = Infinity }) => {
      this.#maxStreams = maxConcurrentStreams;
      this.#closeIfIdle();
    });
    this.#keepChecking(socket, timing.probeInterval);
  }

  get isClosed(): boolean {
    return this.#session.closed || this.#session.destroyed;
  }

  get hasRoom(): boolean {
    return !this.isClosed && this.#streams < this.#maxStreams;
  }

  /** Throws ConnectionRetired if the server left the request for another connection. */
  send({
    method,
    path,
    headers,
    body,
    signal,
  }: KubeRequest): Promise<KubeResponse> {
    const stream = this.#session.request(
      { ...headers, ':method': method, ':path': path },
      { signal },
    );
    this.#streams += 1;
    this.#session.ref();
    clearTimeout(this.#idleTimer);
    if (method !== 'GET') stream.end(body);
    return new Promise((resolve, reject) => {
      const fail = (error: Error) =>
        reject(
          stream.rstCode === http2.constants.NGHTTP2_REFUSED_STREAM
            ? new ConnectionRetired()
            : error,
        );
      stream.on('response', answer =>
        resolve({
          status: answer[':status'] ?? 0,
          retryAfter: answer['retry-after'],
          body: stream,
        }),
      );
      stream.on('error', fail).on('close', () => {
        this.#streams -= 1;
        this.#closeIfIdle();
        if (!stream.readableEnded) fail(new Error('The request was reset.'));
      });
    });
  }

  #closeIfIdle(): void {
    if (this.#streams > 0 || this.#session.destroyed) return;
    clearTimeout(this.#idleTimer);
    this.#idleTimer = setTimeout(
      () => this.#session.destroy(),
      IDLE_TIMEOUT,
    ).unref();
    this.#session.unref();
  }

  /** Pings after one silent interval, and gives up after a second. */
  #keepChecking(socket: Socket, interval: number): void {
    const session = this.#session;
    let [bytesRead, isPinged] = [socket.bytesRead, false];
    const check = () => {
      if (session.destroyed) return;
      if (socket.bytesRead !== bytesRead)
        [bytesRead, isPinged] = [socket.bytesRead, false];
      else if (!isPinged) {
        isPinged = true;
        session.ping(() => {});
      } else {
        // After a GOAWAY, Node sends no pings, so the quiet watches that are left move to another connection.
        session.destroy(
          session.closed
            ? new ConnectionRetired()
            : new Error(`No answer to a ping in ${interval / 1000} seconds.`),
        );
        socket.destroy();
      }
    };
    // After a stall of this thread, timers run before sockets are read.
    const timer = setInterval(() => setImmediate(check), interval).unref();
    socket.once('close', () => clearInterval(timer));
  }
}
