import { parseAllDocuments } from 'yaml';
import {
  ACCOUNT,
  explain,
  forbidden,
  itExplains,
} from './__testUtils__/messages';

const IN_KILN = 'in the namespace "kiln"';
const GET_PODS = `get resource "pods" in API group "" ${IN_KILN}`;

describe('RBAC', () => {
  it.each([
    [
      forbidden(
        'pots.clay.test "jug"',
        `patch resource "pots/status" in API group "clay.test" ${IN_KILN}`,
      ),
      `patch pots.clay.test/jug --subresource=status --as=${ACCOUNT} --namespace=kiln`,
      {
        apiGroups: ['clay.test'],
        resources: ['pots/status'],
        resourceNames: ['jug'],
        verbs: ['patch'],
      },
      'namespace kiln',
    ],
    [
      forbidden(
        'secrets "recipe"',
        `get resource "secrets" in API group "" ${IN_KILN}`,
      ),
      `get secrets/recipe --as=${ACCOUNT} --namespace=kiln`,
      {
        apiGroups: [''],
        resources: ['secrets'],
        resourceNames: ['recipe'],
        verbs: ['get'],
      },
      'namespace kiln',
    ],
    [
      `failed to list *v1.Node: ${forbidden('nodes', 'list resource "nodes" in API group "" at the cluster scope')}`,
      `list nodes --as=${ACCOUNT} --all-namespaces`,
      { apiGroups: [''], resources: ['nodes'], verbs: ['list', 'watch'] },
      'the cluster',
    ],
    [
      forbidden('jobs.batch', `list jobs.batch ${IN_KILN}`),
      `list jobs.batch --as=${ACCOUNT} --namespace=kiln`,
      { apiGroups: ['batch'], resources: ['jobs'], verbs: ['list'] },
      'namespace kiln',
    ],
    [
      `forbidden: User "${ACCOUNT}" cannot get path "/readyz"`,
      `get /readyz --as=${ACCOUNT}`,
      { nonResourceURLs: ['/readyz'], verbs: ['get'] },
      undefined,
    ],
  ])('confirms and fixes %s', (message, question, rule, scope) => {
    const answer = explain(message);
    expect(answer.commands[0].command).toBe(`kubectl auth can-i ${question}`);
    expect(parseAllDocuments(answer.fixManifest)[0].toJS().rules).toEqual([
      rule,
    ]);
    expect(answer.scope).toBe(scope);
  });

  it.each([
    ['', '<namespace>'],
    ['GET /apis/batch/v1/namespaces/shed/jobs: ', 'shed'],
  ])('does not guess a scope that was cut off', (before, namespace) => {
    const answer = explain(
      before +
        forbidden(
          'jobs.batch',
          'list resource "jobs" in API group "batch" in the namespace "sh',
        ),
    );
    expect(answer).not.toHaveProperty('scope');
    expect(parseAllDocuments(answer.fixManifest)[0].toJS()).toMatchObject({
      kind: 'Role',
      metadata: { namespace },
    });
  });

  it.each([
    forbidden('pods', `* resource "pods" in API group "" ${IN_KILN}`),
    forbidden('pods', `get resource "*" in API group "" ${IN_KILN}`),
    forbidden('pods', `get resource "pods" in API group "*" ${IN_KILN}`),
    `forbidden: User "${ACCOUNT}" cannot get path "/*"`,
    forbidden(
      'groups "system:masters"',
      'impersonate resource "groups" in API group "" at the cluster scope',
    ),
    forbidden('pods', GET_PODS, 'system:anonymous'),
    forbidden('pods', GET_PODS, 'system:node:worker-3'),
    forbidden('pods', 'get reso'),
  ])('offers no manifest for %s', message => {
    expect(explain(message).authority).toBe('kubernetes-rbac');
    expect(explain(message)).not.toHaveProperty('fixManifest');
  });

  it.each([
    ['serviceaccounts "jug"', 'create', 'serviceaccounts/token', ['jug']],
    ['pods "jug"', 'create', 'pods/exec', ['jug']],
    ['nodes "jug"', 'get', 'nodes/proxy', ['jug']],
    ['configmaps "jug"', 'delete', 'configmaps', ['jug']],
    ['secrets "jug"', 'watch', 'secrets', ['jug']],
    ['pods', 'create', 'pods/exec', ['<name>']],
    ['secrets "jug"', 'create', 'secrets', undefined],
  ])('has security decide on %s: %s %s', (object, verb, resource, names) => {
    const { fixManifest, escalate } = explain(
      forbidden(
        object,
        `${verb} resource "${resource}" in API group "" ${IN_KILN}`,
      ),
    );
    const [rule] = parseAllDocuments(fixManifest)[0].toJS().rules;
    expect([rule.resourceNames, escalate.to]).toEqual([names, 'security']);
  });

  it.each([
    ['configmaps', 'crossplane', 7, undefined],
    ['secrets', 'crossplane', 1, ['jug']],
    ['configmaps', 'glazer', 1, ['jug']],
  ])('widens a grant only to compose: %s, %s', (type, user, verbs, names) => {
    const { fixManifest } = explain(
      `cannot apply composed resource "a": ${forbidden(`${type} "jug"`, `patch resource "${type}" in API group "" ${IN_KILN}`, `system:serviceaccount:xp:${user}`)}`,
    );
    const [rule] = parseAllDocuments(fixManifest)[0].toJS().rules;
    expect([rule.verbs.length, rule.resourceNames]).toEqual([verbs, names]);
  });

  it('asks about the permission that an escalation lacks', () => {
    const answer = explain(
      'clusterroles.rbac.authorization.k8s.io "firing" is forbidden: user "ines" (groups=["system:authenticated"]) is attempting to grant RBAC permissions not currently held:\n{APIGroups:["apps"], Resources:["deployments/scale"], Verbs:["patch"]}',
    );
    expect(answer.commands[0].command).toBe(
      'kubectl auth can-i patch deployments.apps --subresource=scale --as=ines --all-namespaces',
    );
  });

  itExplains([
    [
      `${forbidden('pods', GET_PODS)}: RBAC: role.rbac.authorization.k8s.io "firing" not found`,
      'kubernetes-rbac',
      'firing',
    ],
    [
      `${forbidden('pods', GET_PODS)}: requires one of ["container.pods.get"] permission(s).`,
      'kubernetes-rbac',
      'GKE',
    ],
    [
      `${forbidden('pods', GET_PODS)}: User does not have access to the resource in Azure.`,
      'azure-rbac',
      'Azure',
      { verb: 'get' },
    ],
    [
      `${forbidden('pods', GET_PODS)}: GKE Warden authz [denied by managed-namespaces-limitation]`,
      'kubernetes-admission',
      'GKE',
    ],
    [
      forbidden('pods', GET_PODS, String.raw`CORP\\nadia`),
      'kubernetes-rbac',
      '',
      { identity: String.raw`CORP\nadia` },
    ],
    [
      forbidden('pods', GET_PODS).replaceAll('"', ''),
      'kubernetes-rbac',
      '',
      { identity: ACCOUNT, apiGroup: '', namespace: 'kiln' },
    ],
    [
      'User "ines" cannot list all pods in the cluster',
      'kubernetes-rbac',
      '',
      { scope: 'the cluster' },
    ],
    [
      'Forbidden (user=probe, verb=get, resource=nodes, subresource=metrics)',
      'kubernetes-rbac',
      '',
      { resource: 'nodes', subresource: 'metrics' },
    ],
    [
      'user ines cannot see pots in the cluster',
      'none',
      '',
      { rbacWillNotFix: false },
    ],
    ['Error from server (Forbidden): pods "jug" is forbidden', 'unknown'],
  ]);
});

describe('authentication', () => {
  itExplains([
    ['failed to list *v1.Pod: Unauthorized', 'kubernetes-authn'],
    [
      'kubernetes.client.exceptions.ApiException: (401)\nReason: Unauthorized',
      'kubernetes-authn',
    ],
    [
      '"Unable to authenticate the request" err="x509: certificate has expired or is not yet valid"',
      'kubernetes-authn',
      'expired',
    ],
    [
      '[invalid bearer token, token audiences ["kiln"] is invalid for the target audiences ["api"]]',
      'kubernetes-authn',
      'audience',
    ],
    [
      'open /var/run/secrets/kubernetes.io/serviceaccount/token: no such file or directory',
      'kubernetes-authn',
      'mounted',
    ],
    ['401 Unauthorized', 'unknown'],
  ]);
});

describe('admission', () => {
  itExplains([
    [
      `admission webhook "pots.clay.test" denied the request: ${forbidden('pods', GET_PODS)}`,
      'kubernetes-admission',
      'pots.clay.test',
    ],
    [
      'pods "jug" is forbidden: violates PodSecurity "baseline:v1.31": hostPath volumes',
      'kubernetes-admission',
      'baseline',
      { resource: 'pods', name: 'jug' },
    ],
    [
      'pods "jug" is forbidden: failed quota: shelf: must specify limits.cpu',
      'kubernetes-admission',
      'shelf',
    ],
    [
      'pods "jug" is forbidden: maximum memory usage per Container is 1Gi, but limit is 2Gi',
      'kubernetes-admission',
      'limit range',
    ],
    [
      'pods "jug-" is forbidden: error looking up service account kiln/glazer: serviceaccount "glazer" not found',
      'kubernetes-admission',
      'does not exist',
    ],
    [
      'pods "jug-" is forbidden: unable to validate against any security context constraint: [provider "anyuid": Forbidden]',
      'kubernetes-admission',
    ],
    [
      'Warning: would violate PodSecurity "restricted:latest": runAsNonRoot != true',
      'none',
    ],
    [
      'failed calling webhook "pots.clay.test": no endpoints available for service "pots"',
      'network',
    ],
  ]);
});
