import { isIPv6 } from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { createSecureContext, type SecureContext } from 'node:tls';
import { isDeepStrictEqual } from 'node:util';
import { nextStep } from 'backstage-plugin-api-readiness-common/internal';
import { destinationKey } from '../../ecosystems/delivery/origins';
import { errorMessage } from '../../util/json/values';
import { Connections } from './connection/Connections';
import type { Route } from './connection/dial';
import { proxyFromEnvironment } from './connection/proxies';
import { readText } from './responses';
import {
  Identity,
  impersonation,
  type Certificates,
  type Credentials,
} from './signIn/Identity';
import type { Prompts } from './signIn/runPlugin';
import {
  readKubeconfigs,
  settingsOf,
  unusable,
  type Cluster,
  type Settings,
} from './signIn/settings';
import type { Timing } from './timing';
import {
  EstateSetupError,
  readOnlyTransport,
  type KubeRequest,
  type KubeResponse,
  type KubeTransport,
} from './transport';

const SERVICE_ACCOUNT = '/var/run/secrets/kubernetes.io/serviceaccount';

/** @public */
export interface KubeconfigOptions {
  path?: string;
  context?: string;
  prompts?: Prompts;
  /** Whether a request waits for as long as a credential plugin runs. Otherwise that counts towards its deadline. */
  waitsForSignIn?: boolean;
  timing?: Timing;
}

/** Calls `make` again only when its argument has changed. */
function reusing<Key, Value>(make: (key: Key) => Value): (key: Key) => Value {
  let last: { key: Key; value: Value } | undefined;
  return key => {
    if (!last || !isDeepStrictEqual(last.key, key))
      last = { key, value: make(key) };
    return last.value;
  };
}

/** The URL is not quoted, since it may hold a password. */
function parseUrl(what: string, text: string, protocols: RegExp): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && protocols.test(url.protocol)) return url;
  throw unusable(`The ${what} is not a URL that can be used.`);
}

function routeTo(cluster: Cluster, chooseProxy?: typeof proxyFromEnvironment) {
  const server = parseUrl('server', cluster.server, /^https?:$/);
  const proxy = cluster['proxy-url'] ?? chooseProxy?.(server);
  return {
    server,
    proxy: proxy ? parseUrl('proxy', proxy, /^(https?|socks5h?):$/) : undefined,
  } satisfies Route;
}

function secureContextOf(certificates: Certificates): SecureContext {
  try {
    return createSecureContext(certificates);
  } catch (error) {
    throw unusable(
      errorMessage(error),
      "The estate's client certificate or key cannot be used.",
    );
  }
}

/** Sends the requests of one context. */
function contextOf(
  settings: Settings,
  { prompts, timing }: KubeconfigOptions,
  chooseProxy?: typeof proxyFromEnvironment,
) {
  const { cluster } = settings;
  const route = routeTo(cluster, chooseProxy);
  const identity = new Identity(settings, prompts);
  // As in kubectl, plain HTTP carries no credentials, only whom to act as. `kubectl proxy` adds its own.
  const signIn = async (signal: AbortSignal): Promise<Credentials> =>
    route.server.protocol === 'https:'
      ? identity.credentials(signal)
      : { certificates: {}, headers: impersonation(settings.user) };
  const connectionsFor = reusing((certificates: Certificates) => {
    const tls = {
      secureContext: secureContextOf(certificates),
      servername: cluster['tls-server-name'],
      ...(cluster['insecure-skip-tls-verify'] && { rejectUnauthorized: false }),
    };
    return new Connections({ ...route, tls }, timing);
  });
  const sendAs = ({ certificates, headers }: Credentials, one: KubeRequest) =>
    connectionsFor(certificates).send({
      ...one,
      headers: { ...one.headers, ...headers },
    });

  async function send(request: KubeRequest): Promise<KubeResponse> {
    const credentials = await signIn(request.signal);
    const response = await sendAs(credentials, request);
    if (response.status !== 401 || !credentials.refuse) return response;
    // A plugin's token may have run out without notice, which is no reason to call the estate unreadable.
    await readText(response.body);
    credentials.refuse();
    return sendAs(await signIn(request.signal), request);
  }
  return { server: destinationKey(cluster.server), signIn, send };
}

function transportOf(
  load: () => ReturnType<typeof contextOf>,
  waitsForSignIn?: boolean,
): KubeTransport {
  let server: string | undefined;
  return {
    ...readOnlyTransport(async request => {
      const context = load();
      server = context.server;
      return context.send(request);
    }),
    ...(waitsForSignIn && {
      signIn: async signal => void (await load().signIn(signal)),
    }),
    get server() {
      return server;
    },
  };
}

/**
 * Reaches an estate through a kubeconfig: `path`, or else where kubectl looks.
 * The file is parsed again when it changes, so that rotated credentials are picked up.
 *
 * @public
 */
export function kubeconfigTransport(options: KubeconfigOptions): KubeTransport {
  const defaults =
    process.env.KUBECONFIG?.split(path.delimiter).filter(Boolean) ?? [];
  const fallback =
    defaults.length > 0
      ? defaults
      : [path.join(os.homedir(), '.kube', 'config')];
  const paths = options.path ? [options.path] : fallback;
  // A change to another context keeps this one's connections.
  const contextFor = reusing((settings: Settings) =>
    contextOf(settings, options, proxyFromEnvironment),
  );
  const parse = reusing((files: ReturnType<typeof readKubeconfigs>) =>
    contextFor(settingsOf(files, options.context)),
  );
  return transportOf(
    () => parse(readKubeconfigs(paths)),
    options.waitsForSignIn,
  );
}

/** Reaches the cluster that this process runs in, as its ServiceAccount, and never through a proxy. @public */
export function inClusterTransport(): KubeTransport {
  let context: ReturnType<typeof contextOf> | undefined;
  return transportOf(() => {
    const { KUBERNETES_SERVICE_HOST: host, KUBERNETES_SERVICE_PORT: port } =
      process.env;
    if (!host) {
      throw new EstateSetupError(
        'The estate is configured as inCluster, but the portal is not running in a cluster.',
        nextStep('Portal operator', 'give the estate a kubeconfig instead.'),
      );
    }
    const cluster = {
      server: `https://${isIPv6(host) ? `[${host}]` : host}:${port ?? 443}`,
      'certificate-authority': `${SERVICE_ACCOUNT}/ca.crt`,
    };
    const user = { tokenFile: `${SERVICE_ACCOUNT}/token` };
    return (context ??= contextOf({ cluster, user }, {}));
  });
}
