import type { Family } from '../types';
import { notAcceptedBy, ROLLBACK, toPlatform } from './advice';
import { check } from './shell';

const API_SERVER =
  /Unable to authenticate the request|invalid bearer token, |You must be logged in to the server/;

export const kubernetesAuthn: Family = {
  authority: 'kubernetes-authn',
  summary: notAcceptedBy('The Kubernetes API server'),
  likelyCauses: [
    'The token or client certificate has expired.',
    'The credentials are for another cluster, or this one does not map that identity.',
    'The service account was deleted, or its token is not mounted.',
  ],
  commands: () => [
    check('See who the server takes you for')`kubectl auth whoami`,
    check(
      'See which cluster and user are selected',
    )`kubectl config get-contexts`,
  ],
  fix: 'Sign in again or renew the credential. Roles are not consulted until the caller is known.',
  escalate: toPlatform(
    'If fresh credentials are refused too, or many callers fail at once.',
  ),
  rollback: ROLLBACK.ifCredentialChanged,
  rules: [
    {
      signs: [/token (?:has|is) expired|certificate has expired/i],
      context: API_SERVER,
      cause: 'The token or client certificate has expired.',
      fix: 'Renew it. A pod must read its token file again as it is rotated, which old client libraries do not.',
    },
    {
      signs: [
        /token audiences? .{0,400}?is invalid for the target audiences/,
        /oidc: expected audience/,
      ],
      context: /invalid bearer token|target audiences/,
      cause: 'The token was issued for another audience.',
      fix: 'Request the token for an audience that the API server accepts.',
    },
    {
      signs: [
        /token has been invalidated|UID \([^)]{0,64}\) does not match|(?:serviceaccounts?|pods?) "[^"]{1,253}" not found/i,
      ],
      context: API_SERVER,
      cause:
        'The service account or pod that the token belongs to was deleted or replaced.',
      fix: 'Restart the pod, so that it gets a new token.',
    },
    {
      signs: [/kubernetes\.io\/serviceaccount\/token'?: no such file/i],
      cause: 'No service account token is mounted in the pod.',
      commands: () => [
        check(
          'See whether mounting is turned off',
        )`kubectl get pod '<pod>' --namespace='<namespace>' --output=jsonpath='{.spec.serviceAccountName} {.spec.automountServiceAccountToken}'`,
      ],
      fix: 'Set automountServiceAccountToken to true for this pod, if it needs the Kubernetes API.',
      rollback: ROLLBACK.ifManifestChanged,
    },
    {
      signs: [/getting credentials: exec(?: plugin)?: /],
      isWeak: true,
      cause:
        "The kubeconfig's credential plugin is missing or failed, so no credentials were sent.",
      fix: 'Install the plugin that the kubeconfig names, and sign in with it.',
    },
    {
      signs: [
        API_SERVER,
        /the server has asked for the client to provide credentials/,
        /Error from server \(Unauthorized\)/,
      ],
    },
    {
      signs: [
        /\bUnauthorized\b|UNAUTHORIZED_ERROR/,
        /(?:code|status)\W{1,3}401\b|\(401\)/i,
      ],
      context:
        /Kubernetes resource|kubernetes\.client|KubernetesClientException|kubernetes_asyncio|k8s\.Autorest|client-node|"kind": ?"Status"|[Ff]ailed to (?:list|watch) \*v\d|resource lock|reflector\.go|leaderelection\.go|Kubernetes cluster unreachable|server API group list|API group resources|failed to get server (?:groups|version)|kubernetes\.default\.svc|\/apis?\/[\w./-]{1,100}\/namespaces\//,
      isWeak: true,
    },
  ],
};
