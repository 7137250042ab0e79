import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';

/** A stand-in for Grafana's provisioning API: lists of connections and repositories, one item to a page. */
export class GrafanaHost {
  readonly token = 'stand-in-token';
  readonly requests: string[] = [];
  readonly objects: Record<string, object[]> = {
    connections: [],
    repositories: [],
  };
  /** While set, this response replaces the lists. */
  fault?: { status: number; headers?: Record<string, string>; body?: string };
  readonly #server = http.createServer((request, response) =>
    this.#serve(request, response),
  );

  static async start(): Promise<GrafanaHost> {
    const host = new GrafanaHost();
    await once(host.#server.listen(0, '127.0.0.1'), 'listening');
    return host;
  }

  get url(): string {
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  stop(): void {
    this.#server.closeAllConnections();
    this.#server.close();
  }

  #serve(
    { method, url = '', headers }: http.IncomingMessage,
    response: http.ServerResponse,
  ): void {
    const { pathname, searchParams } = new URL(url, this.url);
    this.requests.push(`${method} ${pathname}`);
    const [, collection = ''] =
      /^\/apis\/provisioning\.grafana\.app\/v0alpha1\/namespaces\/stacks-42\/(\w+)$/.exec(
        pathname,
      ) ?? [];
    const all = this.objects[collection];
    const start = Number(searchParams.get('continue'));
    if (this.fault)
      response
        .writeHead(this.fault.status, this.fault.headers)
        .end(this.fault.body);
    else if (headers.authorization !== `Bearer ${this.token}`)
      response.writeHead(401).end();
    else if (!all) response.writeHead(404).end();
    else
      response.end(
        JSON.stringify({
          items: all.slice(start, start + 1),
          metadata: { continue: start + 1 < all.length ? `${start + 1}` : '' },
        }),
      );
  }
}
