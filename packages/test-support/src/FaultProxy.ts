import { once } from 'node:events';
import fs from 'node:fs';
import type http from 'node:http';
import http2 from 'node:http2';
import https from 'node:https';
import net, { type AddressInfo } from 'node:net';
import type { Writable } from 'node:stream';
import { KubeApiServer } from './KubeApiServer';

export type Protocol = 'HTTP/2' | 'HTTP/1.1';

type Request = http.IncomingMessage | http2.Http2ServerRequest;
interface Response extends Writable {
  socket: net.Socket | null;
  writeHead(status: number, headers?: http.OutgoingHttpHeaders): unknown;
  flushHeaders?(): void;
}

const portOf = (server: net.Server) => (server.address() as AddressInfo).port;

export interface ProxiedRequest {
  path: string;
  isWatch: boolean;
  isNextPage: boolean;
  at: number;
}

/** `cut` forwards only the start of the real response. */
export type Fault =
  | 'reset'
  | 'hang'
  | 'cut'
  | { status: number; headers?: Record<string, string>; body?: object };

/** A loopback proxy in front of a real API server, which injects the faults that a test asks for. */
export class FaultProxy {
  readonly requests: ProxiedRequest[] = [];
  /** Called for each request. Returns the fault to inject, if any. */
  fault?: (request: ProxiedRequest) => Fault | undefined | false;
  /** Overrides the page size, so that a few objects fill several pages. */
  pageSize?: number;
  readonly #watches = new Map<Response, { path: string; isSilent?: boolean }>();
  /** Each client's socket, and the one that carries its bytes on to `#server`. */
  readonly #sockets = new Map<net.Socket, net.Socket>();
  readonly #sessions = new Set<http2.Http2Session>();
  readonly #server: net.Server;
  readonly #front = net.createServer({ noDelay: true }, socket =>
    this.#accept(socket),
  );

  private constructor(
    private readonly target: KubeApiServer,
    protocol: Protocol,
  ) {
    const tls = {
      cert: fs.readFileSync(target.caFile),
      key: fs.readFileSync(target.caFile.replace(/crt$/, 'key')),
    };
    const serve = (request: Request, response: Response) =>
      this.#serve(request, response);
    // So few streams that even a small estate needs several connections.
    const settings = { maxConcurrentStreams: 10 };
    this.#server =
      protocol === 'HTTP/2'
        ? http2
            .createSecureServer({ ...tls, settings }, serve)
            .on('session', session => this.#sessions.add(session))
        : https.createServer(tls, serve);
  }

  static async start(
    target: KubeApiServer,
    protocol: Protocol = 'HTTP/2',
  ): Promise<FaultProxy> {
    const proxy = new FaultProxy(target, protocol);
    for (const server of [proxy.#server, proxy.#front])
      await once(server.listen(0, '127.0.0.1'), 'listening');
    return proxy;
  }

  get openWatches(): number {
    return this.#watches.size;
  }

  get openSockets(): number {
    return this.#sockets.size;
  }

  /** The text of a kubeconfig that goes through this proxy. */
  kubeconfig(token: string): string {
    return kubeconfigText(
      {
        server: `https://127.0.0.1:${portOf(this.#front)}`,
        'certificate-authority': this.target.caFile,
      },
      { token },
    );
  }

  /** Breaks the open watches whose path contains `part`: with a final event, a reset or a hang. */
  breakWatches(part: string, how: object | 'reset' | 'hang'): void {
    for (const [response, watch] of this.#watchesOn(part)) {
      watch.isSilent = true;
      if (how === 'reset') this.#reset(response);
      else if (how !== 'hang') response.end(`${JSON.stringify(how)}\n`);
    }
  }

  /** Adds an event to the open watches whose path contains `part`. */
  send(part: string, event: object): void {
    for (const [response] of this.#watchesOn(part))
      response.write(`${JSON.stringify(event)}\n`);
  }

  /** The connections of those watches stay open, and carry nothing more in either direction. */
  silenceConnections(part: string): void {
    for (const [response] of this.#watchesOn(part)) {
      const [outer, inner] = this.#socketsOf(response) ?? [];
      outer?.unpipe().resume();
      inner?.unpipe().resume();
    }
  }

  /** Sends a GOAWAY on each HTTP/2 connection, and lets its streams go on. */
  goAway(): void {
    for (const session of this.#sessions) session.close();
  }

  stop(): void {
    for (const socket of this.#sockets.keys()) socket.destroy();
    this.#front.close();
    this.#server.close();
  }

  #watchesOn(part: string) {
    return [...this.#watches].filter(([, { path }]) => path.includes(part));
  }

  #socketsOf({ socket }: Response) {
    return [...this.#sockets].find(
      ([, { localPort }]) => localPort === socket?.remotePort,
    );
  }

  #reset(response: Response): void {
    this.#socketsOf(response)?.[0].resetAndDestroy();
  }

  #accept(outer: net.Socket): void {
    const inner = net.connect(portOf(this.#server), '127.0.0.1').setNoDelay();
    this.#sockets.set(outer, inner);
    outer.pipe(inner).pipe(outer);
    inner.on('error', () => outer.destroy());
    outer
      .on('error', () => {})
      .on('close', () => {
        this.#sockets.delete(outer);
        inner.destroy();
      });
  }

  #serve(request: Request, response: Response): void {
    const url = new URL(request.url ?? '', this.target.url);
    const seen = {
      path: url.pathname,
      isWatch: url.searchParams.has('watch'),
      isNextPage: url.searchParams.has('continue'),
      at: Date.now(),
    };
    this.requests.push(seen);
    const fault = this.fault?.(seen);
    if (fault === 'reset') this.#reset(response);
    if (typeof fault === 'object') {
      response.writeHead(fault.status, fault.headers);
      response.end(JSON.stringify(fault.body ?? {}));
    }
    if (fault && fault !== 'cut') return;

    if (this.pageSize && url.searchParams.has('limit'))
      url.searchParams.set('limit', `${this.pageSize}`);
    const headers = Object.fromEntries(
      Object.entries(request.headers).filter(
        ([name]) => name !== 'host' && !name.startsWith(':'),
      ),
    );
    const upstream = https.request(
      url,
      {
        method: request.method,
        headers,
        ca: fs.readFileSync(this.target.caFile),
      },
      answer => {
        const isSilent = () =>
          this.#watches.get(response)?.isSilent || response.writableEnded;
        response.writeHead(answer.statusCode ?? 502, {
          'content-type': answer.headers['content-type'] ?? 'text/plain',
        });
        response.flushHeaders?.();
        answer.on('data', (chunk: Buffer) => {
          if (isSilent()) return;
          if (fault) response.end(chunk.subarray(0, chunk.length >> 1));
          else response.write(chunk);
        });
        answer.on('end', () => isSilent() || response.end());
      },
    );
    if (seen.isWatch) this.#watches.set(response, { path: seen.path });
    upstream.on('error', () => response.destroy());
    response.on('close', () => {
      this.#watches.delete(response);
      upstream.destroy();
    });
    request.pipe(upstream);
  }
}

/** A kubeconfig with one context, whose cluster and user have these fields. */
export function kubeconfigText(cluster: object, user: object): string {
  return JSON.stringify({
    clusters: [{ name: 'c', cluster }],
    users: [{ name: 'u', user }],
    contexts: [{ name: 'x', context: { cluster: 'c', user: 'u' } }],
    'current-context': 'x',
  });
}
