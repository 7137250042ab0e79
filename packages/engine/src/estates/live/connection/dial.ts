// Opens a socket to an API server, through a proxy if there is one.
import { once } from 'node:events';
import http from 'node:http';
import net from 'node:net';
import { unescape } from 'node:querystring';
import tls from 'node:tls';
import { nextStep } from 'backstage-plugin-api-readiness-common/internal';
import { SocksClient } from 'socks';
import { errorMessage } from '../../../util/json/values';
import { EstateSetupError } from '../transport';
import { hostOf, portOf } from './proxies';

/** The kernel then notices a peer that has vanished, at no cost in requests. HTTP/1.1 has no pings. */
const TCP_PROBE_DELAY = 30_000;

export interface Route {
  server: URL;
  proxy?: URL;
  tls?: Pick<
    tls.ConnectionOptions,
    'secureContext' | 'servername' | 'rejectUnauthorized'
  >;
}

const isSocks = (proxy: URL) => proxy.protocol.startsWith('socks');

export const basicAuthorization = (user: string, password: string) =>
  `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}`;

export function proxyHeaders({ username, password }: URL) {
  return username
    ? {
        'proxy-authorization': basicAuthorization(
          unescape(username),
          unescape(password),
        ),
      }
    : {};
}

/** Plain HTTP is handed to an HTTP proxy request by request, since most proxies tunnel only to port 443. */
export const forwardingProxy = ({ server, proxy }: Route) =>
  proxy && server.protocol === 'http:' && !isSocks(proxy) ? proxy : undefined;

async function secure(
  socket: net.Socket,
  url: URL,
  options: tls.ConnectionOptions,
): Promise<net.Socket> {
  if (url.protocol !== 'https:') return socket;
  const host = options.servername ?? hostOf(url);
  const secured = tls.connect({
    ...options,
    socket,
    host,
    servername: net.isIP(host) ? undefined : host,
  });
  await once(secured, 'secureConnect').catch(error => {
    if (!secured.authorizationError) throw error;
    throw new EstateSetupError(
      "The server's certificate is not trusted.",
      nextStep(
        'Portal operator',
        'check the certificate, and the CA that should have signed it.',
      ),
      `${url.host}: ${errorMessage(error)}`,
    );
  });
  return secured;
}

async function tunnel(
  socket: net.Socket,
  proxy: URL,
  server: URL,
): Promise<net.Socket> {
  if (isSocks(proxy)) {
    await SocksClient.createConnection({
      command: 'connect',
      existing_socket: socket,
      destination: { host: hostOf(server), port: portOf(server) },
      proxy: {
        type: 5,
        host: hostOf(proxy),
        port: portOf(proxy),
        userId: unescape(proxy.username),
        password: unescape(proxy.password),
      },
    });
    return socket;
  }
  const host = `${server.hostname}:${portOf(server)}`;
  const request = http.request({
    method: 'CONNECT',
    path: host,
    headers: { host, ...proxyHeaders(proxy) },
    createConnection: () => socket,
  });
  const [{ statusCode }] = await once(request.end(), 'connect');
  if (statusCode !== 200)
    throw new Error(`It refused to connect to ${host} (${statusCode}).`);
  return socket;
}

/** `protocols` are offered by ALPN. */
export async function dial(
  route: Route,
  protocols: string[],
  timeout: number,
): Promise<net.Socket> {
  const { server, proxy } = route;
  const first = net.connect({
    host: hostOf(proxy ?? server),
    port: portOf(proxy ?? server),
    noDelay: true,
    keepAlive: true,
    keepAliveInitialDelay: TCP_PROBE_DELAY,
  });
  const timer = setTimeout(
    () => first.destroy(new Error(`No answer in ${timeout / 1000} seconds.`)),
    timeout,
  );
  async function reach(): Promise<net.Socket> {
    await once(first, 'connect');
    if (!proxy) return first;
    // As in kubectl, the cluster's CA must vouch for an HTTPS proxy too.
    const socket = await secure(first, proxy, {
      ...route.tls,
      servername: undefined,
    });
    return forwardingProxy(route) ? socket : tunnel(socket, proxy, server);
  }
  try {
    const socket = await reach().catch(error => {
      throw proxy
        ? new Error(`The proxy ${proxy.host} failed: ${errorMessage(error)}`)
        : error;
    });
    return await secure(socket, server, {
      ...route.tls,
      ALPNProtocols: protocols,
    });
  } catch (error) {
    first.destroy();
    throw error;
  } finally {
    clearTimeout(timer);
  }
}
