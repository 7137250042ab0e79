import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import type { AddressInfo } from 'node:net';
import { KubeApiServer } from './KubeApiServer';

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
  readonly #watches = new Map<
    http.ServerResponse,
    { path: string; upstream: http.ClientRequest; isSilent?: boolean }
  >();
  readonly #server = http.createServer((request, response) =>
    this.#serve(request, response),
  );

  private constructor(private readonly target: KubeApiServer) {}

  static async start(target: KubeApiServer): Promise<FaultProxy> {
    const proxy = new FaultProxy(target);
    await once(proxy.#server.listen(0, '127.0.0.1'), 'listening');
    return proxy;
  }

  get openWatches(): number {
    return this.#watches.size;
  }

  /** The text of a kubeconfig that goes through this proxy. */
  kubeconfig(token: string): string {
    return plainKubeconfig(
      `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`,
      token,
    );
  }

  /** Breaks the open watches whose path contains `part`: with a final event, a reset or a hang. */
  breakWatches(part: string, how: object | 'reset' | 'hang'): void {
    for (const [response, watch] of this.#watches) {
      if (!watch.path.includes(part)) continue;
      watch.isSilent = true;
      if (how === 'reset') response.socket?.resetAndDestroy();
      else if (how !== 'hang') response.end(`${JSON.stringify(how)}\n`);
    }
  }

  stop(): void {
    this.#server.closeAllConnections();
    this.#server.close();
  }

  #serve(request: http.IncomingMessage, response: http.ServerResponse): void {
    const url = new URL(request.url ?? '', this.target.url);
    const seen = {
      path: url.pathname,
      isWatch: url.searchParams.has('watch'),
      isNextPage: url.searchParams.has('continue'),
      at: Date.now(),
    };
    this.requests.push(seen);
    const fault = this.fault?.(seen);
    if (fault === 'reset') request.socket.resetAndDestroy();
    if (typeof fault === 'object')
      response
        .writeHead(fault.status, fault.headers)
        .end(JSON.stringify(fault.body ?? {}));
    if (fault && fault !== 'cut') return;

    if (this.pageSize && url.searchParams.has('limit'))
      url.searchParams.set('limit', `${this.pageSize}`);
    const { host, ...headers } = request.headers;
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
        response
          .writeHead(answer.statusCode ?? 502, {
            'content-type': answer.headers['content-type'] ?? 'text/plain',
          })
          .flushHeaders();
        answer.on('data', (chunk: Buffer) => {
          if (isSilent()) return;
          if (fault) response.end(chunk.subarray(0, chunk.length >> 1));
          else response.write(chunk);
        });
        answer.on('end', () => isSilent() || response.end());
      },
    );
    if (seen.isWatch)
      this.#watches.set(response, { path: seen.path, upstream });
    upstream.on('error', () => response.destroy());
    response.on('close', () => {
      this.#watches.delete(response);
      upstream.destroy();
    });
    request.pipe(upstream);
  }
}

/** For a server on loopback that speaks plain HTTP, which the Kubernetes client takes only with this flag. */
export function plainKubeconfig(server: string, token: string): string {
  return JSON.stringify({
    clusters: [
      { name: 'c', cluster: { server, 'insecure-skip-tls-verify': true } },
    ],
    users: [{ name: 'u', user: { token } }],
    contexts: [{ name: 'x', context: { cluster: 'c', user: 'u' } }],
    'current-context': 'x',
  });
}
