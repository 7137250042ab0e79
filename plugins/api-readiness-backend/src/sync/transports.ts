import { text } from 'node:stream/consumers';
import type {
  AuthService,
  DiscoveryService,
  LoggerService,
} from '@backstage/backend-plugin-api';
import {
  Connections,
  didYouMean,
  EstateSetupError,
  inClusterTransport,
  kubeconfigTransport,
  readOnlyTransport,
  type KubeRequest,
  type KubeResponse,
  type KubeTransport,
  type Prompts,
} from 'api-readiness-engine';
import { nextStep } from 'backstage-plugin-api-readiness-common/internal';
import type { LiveEstateSettings } from '../config/estates';

/** These need a signed-in user's token, and estates are watched in the background without one. */
const USER_TOKEN_PROVIDERS = ['google', 'aks', 'oidc'];

/** Gives the Kubernetes plugin's address, and a current token for it. */
export type KubernetesPlugin = () => Promise<{ url: string; token: string }>;

export const findKubernetesPlugin =
  (auth: AuthService, discovery: DiscoveryService): KubernetesPlugin =>
  async () => {
    const { token } = await auth.getPluginRequestToken({
      onBehalfOf: await auth.getOwnServiceCredentials(),
      targetPluginId: 'kubernetes',
    });
    return { url: await discovery.getBaseUrl('kubernetes'), token };
  };

interface Services {
  kubernetesPlugin: KubernetesPlugin;
  logger: Pick<LoggerService, 'warn'>;
}

/** Reaches a cluster through the Kubernetes plugin's proxy, which adds that plugin's credentials. */
function proxyTransport(
  cluster: string,
  { kubernetesPlugin }: Services,
): KubeTransport {
  let isChecked = false;

  // Not `fetch`, which gives up on a watch that is quiet for five minutes.
  let last: { url: string; connections: Connections } | undefined;

  async function send(request: KubeRequest): Promise<KubeResponse> {
    const { url, token } = await kubernetesPlugin();
    if (last?.url !== url)
      last = { url, connections: new Connections({ server: new URL(url) }) };
    return last.connections.send({
      ...request,
      headers: {
        ...request.headers,
        authorization: `Bearer ${token}`,
        // Backstage compresses responses, which would hold a watch's events back.
        'accept-encoding': 'identity',
      },
    });
  }

  async function checkCluster(signal: AbortSignal): Promise<void> {
    const response = await send({
      method: 'GET',
      path: '/clusters',
      headers: {},
      signal,
    });
    const body = await text(response.body);
    if (response.status !== 200) {
      throw new EstateSetupError(
        `Backstage's Kubernetes plugin does not list its clusters (${response.status}).`,
        nextStep(
          'Portal operator',
          'install and configure @backstage/plugin-kubernetes-backend.',
        ),
      );
    }
    const { items }: { items: { name: string; authProvider: string }[] } =
      JSON.parse(body);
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

  return readOnlyTransport(async request => {
    if (!isChecked) await checkCluster(request.signal);
    const response = await send({
      ...request,
      path: `/proxy${request.path}`,
      headers: { ...request.headers, 'backstage-kubernetes-cluster': cluster },
    });
    // The Kubernetes plugin's clusters can change, so they are listed again when the whole server fails.
    isChecked = response.status === 200 || request.path !== '/api';
    return response;
  });
}

/** A plugin that keeps failing is run again and again, so what it repeats is logged once. */
function logPrompts(estate: string, { logger }: Services): Prompts {
  let last: string | undefined;
  return {
    show(output) {
      if (output !== last)
        logger.warn(
          `The credential plugin of ${estate} says: ${output.trim()}`,
        );
      last = output;
    },
  };
}

export function createTransportFactory(
  services: Services,
): (estate: LiveEstateSettings) => KubeTransport {
  return estate => {
    if ('cluster' in estate) return proxyTransport(estate.cluster, services);
    return 'kubeconfig' in estate
      ? kubeconfigTransport({
          ...estate.kubeconfig,
          prompts: logPrompts(estate.name, services),
        })
      : inClusterTransport();
  };
}
