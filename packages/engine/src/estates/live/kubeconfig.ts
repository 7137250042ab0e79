import fs from 'node:fs/promises';
import http from 'node:http';
import https from 'node:https';
import os from 'node:os';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { KubeConfig } from '@kubernetes/client-node';
import { nextStep } from 'backstage-plugin-api-readiness-common/internal';
import { errorMessage } from '../../util/json/values';
import { destinationKey } from '../../ecosystems/delivery/origins';
import { decodeFile } from '../../util/strings/decodeText';
import { didYouMean } from '../../util/strings/phrases';
import { createAgentCache } from './agents';
import {
  ACCESS_REVIEW_PATH,
  DRY_RUN_QUERY,
  EstateSetupError,
  type KubeResponse,
  type KubeTransport,
} from './transport';
import { unlessAborted } from './waiting';

function transportOf(loadConfig: () => Promise<KubeConfig>): KubeTransport {
  const agentFor = createAgentCache();
  let lastServer: string | undefined;

  async function send(
    requestPath: string,
    request: https.RequestOptions & { signal: AbortSignal },
    payload?: string,
  ): Promise<KubeResponse> {
    const config = await loadConfig();
    const options = {
      ...request,
      // The agent's timeout is only for idle connections. The signal has the request's deadline.
      timeout: 0,
      headers: { ...request.headers, 'user-agent': 'api-readiness' },
    };
    // Runs for each request, since this is where an expired token is renewed. An exec credential plugin may hang.
    await unlessAborted(config.applyToHTTPSOptions(options), request.signal);
    const { server, proxyUrl } = config.getCurrentCluster() ?? {};
    lastServer = server;
    const url = new URL(`${server?.replace(/\/$/, '')}${requestPath}`);
    if (url.protocol === 'https:' && !proxyUrl)
      options.agent = agentFor(options);
    return new Promise((resolve, reject) => {
      (url.protocol === 'http:' ? http : https)
        .request(url, options, body =>
          resolve({
            status: body.statusCode ?? 0,
            retryAfter: body.headers['retry-after'],
            body,
          }),
        )
        .on('error', reject)
        .end(payload);
    });
  }
  const post = (
    requestPath: string,
    { body, signal }: { body: string; signal: AbortSignal },
  ) =>
    send(
      requestPath,
      {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        signal,
      },
      body,
    );
  return {
    get server() {
      return lastServer && destinationKey(lastServer);
    },
    reviewAccess: options => post(ACCESS_REVIEW_PATH, options),
    get: (requestPath, { accept, signal }) =>
      send(requestPath, { headers: { accept }, signal }),
    dryRun: (requestPath, options) =>
      post(requestPath + DRY_RUN_QUERY, options),
    dryRunUpdate: (requestPath, { body, signal }) =>
      send(
        requestPath + DRY_RUN_QUERY,
        {
          method: 'PATCH',
          headers: { 'content-type': 'application/merge-patch+json' },
          signal,
        },
        body,
      ),
  };
}

const unusable = (detail: string) =>
  new EstateSetupError(
    "The estate's kubeconfig cannot be used.",
    nextStep('Portal operator', "correct the estate's kubeconfig or context."),
    detail,
  );

function parseKubeconfigs(
  files: { file: string; bytes: Uint8Array }[],
  context: string | undefined,
): KubeConfig {
  const parts = files.map(({ file, bytes }) => {
    const part = new KubeConfig();
    try {
      part.loadFromString(decodeFile(bytes).text);
    } catch (error) {
      // Keep only the error's first line. The others quote the file, which holds credentials.
      throw unusable(`${file}: ${errorMessage(error).split('\n')[0]}`);
    }
    part.makePathsAbsolute(path.dirname(file));
    return part;
  });

  // As in kubectl, the first file to use a name wins.
  const config = new KubeConfig();
  config.loadFromOptions({
    clusters: parts.flatMap(part => part.clusters),
    users: parts.flatMap(part => part.users),
    contexts: parts.flatMap(part => part.contexts),
    currentContext:
      context ?? parts.map(part => part.currentContext).find(Boolean) ?? '',
  });
  const where = files.map(({ file }) => file).join(', ');
  const name = config.getCurrentContext();
  if (!config.getContextObject(name)) {
    throw unusable(
      `${where} has no context "${name}".${didYouMean(
        name,
        config.contexts.map(c => c.name),
      )}`,
    );
  }
  if (!config.getCurrentCluster())
    throw unusable(`${where}: the context "${name}" names no cluster.`);
  return config;
}

/**
 * Reaches an estate through a kubeconfig: `path`, or else where kubectl looks.
 * The file is parsed again when it changes, so that rotated credentials are picked up.
 *
 * @public
 */
export function kubeconfigTransport(options: {
  path?: string;
  context?: string;
}): KubeTransport {
  const defaults =
    process.env.KUBECONFIG?.split(path.delimiter).filter(Boolean) ?? [];
  const fallback =
    defaults.length > 0
      ? defaults
      : [path.join(os.homedir(), '.kube', 'config')];
  const paths = options.path ? [options.path] : fallback;
  let loaded: { files: unknown; config: KubeConfig } | undefined;

  return transportOf(async () => {
    const results = await Promise.allSettled(
      paths.map(async file => ({
        file,
        bytes: await fs.readFile(file),
      })),
    );
    const files = results.flatMap(result =>
      result.status === 'fulfilled' ? [result.value] : [],
    );
    if (files.length === 0 && results[0].status === 'rejected')
      throw unusable(errorMessage(results[0].reason));
    if (!loaded || !isDeepStrictEqual(loaded.files, files))
      loaded = { files, config: parseKubeconfigs(files, options.context) };
    return loaded.config;
  });
}

/** Reaches the cluster that this process runs in, as its ServiceAccount. @public */
export function inClusterTransport(): KubeTransport {
  const config = new KubeConfig();
  return transportOf(async () => {
    if (!process.env.KUBERNETES_SERVICE_HOST) {
      throw new EstateSetupError(
        'The estate is configured as inCluster, but the portal is not running in a cluster.',
        nextStep('Portal operator', 'give the estate a kubeconfig instead.'),
      );
    }
    if (config.clusters.length === 0) config.loadFromCluster();
    return config;
  });
}
