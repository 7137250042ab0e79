import type {
  AuthService,
  DiscoveryService,
} from '@backstage/backend-plugin-api';
import {
  ACCESS_REVIEW_PATH,
  didYouMean,
  DRY_RUN_QUERY,
  EstateSetupError,
  inClusterTransport,
  kubeconfigTransport,
  type KubeResponse,
  type KubeTransport,
} from 'api-readiness-engine';
import { nextStep } from 'backstage-plugin-api-readiness-common/internal';
import type { LiveEstateSettings } from '../config/estates';

/** These need a signed-in user's token, and estates are watched in the background without one. */
const USER_TOKEN_PROVIDERS = ['google', 'aks', 'oidc'];

const POST_JSON = {
  method: 'POST',
  headers: { 'Content-Type': 'application/json' },
};
const MERGE_PATCH = {
  method: 'PATCH',
  headers: { 'Content-Type': 'application/merge-patch+json' },
};

interface Init {
  method?: string;
  headers?: Record<string, string>;
  body?: string;
  signal: AbortSignal;
}

interface Services {
  auth: AuthService;
  discovery: DiscoveryService;
}

/** Reaches a cluster through the Kubernetes plugin's proxy, which adds that plugin's credentials. */
function proxyTransport(
  cluster: string,
  { auth, discovery }: Services,
): KubeTransport {
  let isChecked = false;

  async function send(path: string, init: Init): Promise<Response> {
    const { token } = await auth.getPluginRequestToken({
      onBehalfOf: await auth.getOwnServiceCredentials(),
      targetPluginId: 'kubernetes',
    });
    return fetch(`${await discovery.getBaseUrl('kubernetes')}${path}`, {
      ...init,
      headers: { ...init.headers, Authorization: `Bearer ${token}` },
    });
  }

  async function checkCluster(signal: AbortSignal): Promise<void> {
    const response = await send('/clusters', { signal });
    if (!response.ok) {
      await response.body?.cancel();
      throw new EstateSetupError(
        `Backstage's Kubernetes plugin does not list its clusters (${response.status}).`,
        nextStep(
          'Portal operator',
          'install and configure @backstage/plugin-kubernetes-backend.',
        ),
      );
    }
    const { items }: { items: { name: string; authProvider: string }[] } =
      await response.json();
    const found = items.find(item => item.name === cluster);
    if (!found) {
      throw new EstateSetupError(
        `Backstage's Kubernetes plugin has no cluster named "${cluster}".`,
        nextStep('Portal operator', "correct the estate's cluster."),
        didYouMean(
          cluster,
          items.map(item => item.name),
        ).trim() || undefined,
      );
    }
    if (USER_TOKEN_PROVIDERS.includes(found.authProvider)) {
      throw new EstateSetupError(
        `Its cluster signs in with "${found.authProvider}", which needs a user's token, and estates are watched with no user present.`,
        nextStep(
          'Portal operator',
          'add an entry for this cluster with serviceAccount, aws, azure or googleServiceAccount, or give the estate a kubeconfig.',
        ),
      );
    }
  }

  async function proxy(path: string, init: Init): Promise<KubeResponse> {
    if (!isChecked) await checkCluster(init.signal);
    // Backstage compresses responses, which would hold a watch's events back.
    const headers = {
      ...init.headers,
      'Accept-Encoding': 'identity',
      'Backstage-Kubernetes-Cluster': cluster,
    };
    const response = await send(`/proxy${path}`, { ...init, headers });
    // The Kubernetes plugin's clusters can change, so they are listed again when the whole server fails.
    isChecked = response.ok || path !== '/api';
    return {
      status: response.status,
      retryAfter: response.headers.get('retry-after') ?? undefined,
      body: response.body ?? new Blob().stream(),
    };
  }

  return {
    get: (path, { accept, signal }) =>
      proxy(path, { headers: { Accept: accept }, signal }),
    dryRun: (path, options) =>
      proxy(path + DRY_RUN_QUERY, { ...POST_JSON, ...options }),
    dryRunUpdate: (path, options) =>
      proxy(path + DRY_RUN_QUERY, { ...MERGE_PATCH, ...options }),
    reviewAccess: options =>
      proxy(ACCESS_REVIEW_PATH, { ...POST_JSON, ...options }),
  };
}

export function createTransportFactory(
  services: Services,
): (estate: LiveEstateSettings) => KubeTransport {
  return estate => {
    if ('cluster' in estate) return proxyTransport(estate.cluster, services);
    return 'kubeconfig' in estate
      ? kubeconfigTransport(estate.kubeconfig)
      : inClusterTransport();
  };
}
