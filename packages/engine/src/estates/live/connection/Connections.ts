import http from 'node:http';
import type { Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import { TLSSocket } from 'node:tls';
import { ConnectionRetired } from '../errors';
import { TIMING } from '../timing';
import type { KubeRequest, KubeResponse } from '../transport';
import { unlessAborted } from '../waiting';
import { dial, forwardingProxy, proxyHeaders, type Route } from './dial';
import { Http2Connection, IDLE_TIMEOUT } from './Http2Connection';

/** How often a request is sent, if the server keeps leaving it for another connection. */
const MAX_ATTEMPTS = 3;

class DialingAgent extends http.Agent {
  constructor(private readonly open: () => Promise<Socket>) {
    // The timeout is only for idle connections.
    super({ keepAlive: true, keepAliveMsecs: 30_000, timeout: IDLE_TIMEOUT });
  }

  createConnection(
    _: unknown,
    done: (error: Error | null, socket: Duplex) => void,
  ): undefined {
    this.open().then(
      socket => done(null, socket),
      error => done(error, undefined as never),
    );
  }
}

/**
 * The connections to one server. With HTTP/2, another is opened only when the server allows no more streams on
 * those that are open. With HTTP/1.1, each request in progress has its own.
 *
 * @public
 */
export class Connections {
  readonly #route: Route;
  #http2: Http2Connection[] = [];
  #opening?: Promise<void>;
  /** Set once the server is known to lack HTTP/2. */
  #agent?: http.Agent;

  constructor(
    route: Route,
    private readonly timing = TIMING,
  ) {
    this.#route = route;
  }

  /** `path` is relative to the server's URL. */
  async send(request: KubeRequest): Promise<KubeResponse> {
    const whole = {
      ...request,
      path: this.#route.server.pathname.replace(/\/$/, '') + request.path,
      headers: { 'user-agent': 'api-readiness', ...request.headers },
    };
    for (let attempts = 0; ;) {
      request.signal.throwIfAborted();
      if (this.#agent) return this.#sendHttp1(whole);
      const connection = this.#http2.find(({ hasRoom }) => hasRoom);
      try {
        if (connection) return await connection.send(whole);
        this.#opening ??= this.#open().finally(() => {
          this.#opening = undefined;
        });
        await unlessAborted(this.#opening, request.signal);
        // A server that turns each connection away must not be dialled in a tight loop.
        if (!this.#agent && this.#http2.at(-1)?.isClosed)
          throw new ConnectionRetired();
      } catch (error) {
        if (!(error instanceof ConnectionRetired)) throw error;
        if (++attempts === MAX_ATTEMPTS)
          throw new Error('The server turns our requests away.');
      }
    }
  }

  async #open(): Promise<void> {
    const open = (...protocols: string[]) =>
      dial(this.#route, protocols, this.timing.answerTimeout);
    if (this.#route.server.protocol === 'https:') {
      const socket = await open('h2', 'http/1.1');
      if (socket instanceof TLSSocket && socket.alpnProtocol === 'h2') {
        const connection = await Http2Connection.open(
          this.#route.server,
          socket,
          this.timing,
        );
        this.#http2 = this.#http2.filter(({ isClosed }) => !isClosed);
        this.#http2.push(connection);
        return;
      }
      socket.destroy();
    }
    this.#agent = new DialingAgent(() => open('http/1.1'));
  }

  #sendHttp1({ body, ...request }: KubeRequest): Promise<KubeResponse> {
    const { origin, host } = this.#route.server;
    const proxy = forwardingProxy(this.#route);
    const options = {
      ...request,
      agent: this.#agent,
      timeout: 0,
      path: proxy ? origin + request.path : request.path,
      headers: { host, ...(proxy && proxyHeaders(proxy)), ...request.headers },
    };
    return new Promise((resolve, reject) => {
      http
        .request(options, answer =>
          resolve({
            status: answer.statusCode ?? 0,
            retryAfter: answer.headers['retry-after'],
            body: answer,
          }),
        )
        .on('error', reject)
        .end(body);
    });
  }
}
