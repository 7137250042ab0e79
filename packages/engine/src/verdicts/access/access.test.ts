import {
  condition,
  connection,
  crd,
  GATEWAY,
  gatewayEstate,
  grafanaEstate,
  grant,
  NOW,
  POLICY_API,
  rule,
  securityPolicy,
  serviceAccount,
} from 'api-readiness-test-support';
import { demoWith, forbid, judge } from '../../__testUtils__/judge';
import { assessConfirmed } from '../assessEstate';
import { parseYaml } from 'backstage-plugin-api-readiness-common/internal';
import { AccessReviewer } from './AccessReviewer';
import { nearMisses } from './nearMisses';
import { Rbac, rbacObjectsIn } from './Rbac';

const CROSSPLANE = serviceAccount('crossplane-system/crossplane');
const GRAFANA = 'oss.grafana.m.crossplane.io';
const codesOf = ({ findings }) => findings.map(finding => finding.code);
const policyOn = async (objects, options?) =>
  (await judge(objects, options)).cell('SecurityPolicy');
const connectionOn = async (...objects) =>
  (
    await judge([
      ...grafanaEstate(),
      ...connection('shop/git'),
      ...objects.flat(),
    ])
  ).cell('GrafanaProvisioningConnection');
const detailsOf = (readiness, code) =>
  readiness.findings.find(finding => finding.code === code)?.details;

describe('a controller that cannot report', () => {
  const controller = serviceAccount('edge/policy-sync');
  const more = (id, resource, verbs, extra?) => [
    ...gatewayEstate([]),
    ...grant(id, controller, [rule(GATEWAY, [resource], verbs, extra)]),
  ];

  it.each([
    ['no rule', gatewayEstate([]), 'degraded'],
    ['resource/*', gatewayEstate(['securitypolicies/*']), 'degraded'],
    ['*/status', gatewayEstate(['*/status']), 'unproven'],
    [
      'one namespace',
      more('shop/status', 'securitypolicies/status', ['update']),
      'degraded',
    ],
    [
      'one name',
      more('status', 'securitypolicies/status', ['update'], {
        resourceNames: ['login'],
      }),
      'degraded',
    ],
    [
      'a verb that it does not use',
      more('status', 'securitypolicies/status', ['patch']),
      'degraded',
    ],
    ['no RBAC in the snapshot', gatewayEstate([]).slice(0, 1), 'unproven'],
  ])(
    'is judged before any tenant tries, with %s',
    async (_, objects, verdict) => {
      expect((await policyOn(objects)).verdict).toBe(verdict);
    },
  );

  it('gets the least rule, as YAML and as a marker', async () => {
    const [{ fix }] = detailsOf(
      await policyOn(gatewayEstate([])),
      'status-write-denied',
    );
    expect(fix.marker).toBe(
      `// +kubebuilder:rbac:groups=${GATEWAY},resources=securitypolicies/status,verbs=update`,
    );
    expect(
      (
        await policyOn([
          ...gatewayEstate([]),
          ...parseYaml(fix.manifest).documents.map(({ value }) => value),
        ])
      ).findings,
    ).toEqual([]);
  });

  it('is no finding where another authorizer allows it, and stays one where nobody can be asked', async () => {
    const { platform, observation } = await judge(gatewayEstate([]));
    async function verdictWith(status, allowed) {
      const reviewAccess = async () => ({
        status,
        body: [Buffer.from(JSON.stringify({ status: { allowed } }))],
      });
      return (
        await assessConfirmed(
          { estate: 'e', platform, observation, now: NOW },
          new AccessReviewer({ reviewAccess }),
        )
      ).assessment.apis[POLICY_API].verdict;
    }
    expect([
      await verdictWith(201, true),
      await verdictWith(201, false),
      await verdictWith(403, true),
    ]).toEqual(['unproven', 'degraded', 'degraded']);
  });

  it('does not recover because its roles can no longer be read', async () => {
    const previous = await judge(gatewayEstate([]));
    const change = forbid('rbac.authorization.k8s.io', 'Role');
    expect(
      codesOf(
        await policyOn(gatewayEstate([]).slice(0, 1), { previous, change }),
      ),
    ).toEqual(['status-write-denied', 'unreadable']);
  });

  it('is found among Crossplane and its providers without configuration', async () => {
    const revision = grafanaEstate().find(
      ({ kind }) => kind === 'ProviderRevision',
    ).metadata.name;
    const managed = crd(`${GRAFANA}/v1alpha1`, 'ConnectionV0Alpha1', {
      namespaced: true,
    });
    managed.metadata.ownerReferences = [
      { kind: 'ProviderRevision', name: revision, controller: true },
    ];
    const readiness = await connectionOn(
      [managed],
      grant('crossplane', CROSSPLANE, [
        rule(
          'platform.example.org',
          ['grafanaprovisioningconnections', '*/status'],
          ['*'],
        ),
      ]),
      grant(
        `crossplane:provider:${revision}:system`,
        serviceAccount('crossplane-system/renamed'),
        [rule(GRAFANA, ['connectionv0alpha1s', '*/finalizers'], ['update'])],
      ),
    );
    expect(
      readiness.findings.map(({ code, details }) => [
        code,
        details.map(({ summary }) => summary.split(' in the')[0]),
      ]),
    ).toEqual([
      [
        'status-write-denied',
        [
          'system:serviceaccount:crossplane-system:renamed may not update and patch connectionv0alpha1s/status',
        ],
      ],
      [
        'compose-denied',
        [
          'system:serviceaccount:crossplane-system:crossplane may not get, list, watch, create, update, patch and delete externalsecrets',
        ],
      ],
      [
        'finalizers-denied',
        [
          'system:serviceaccount:crossplane-system:crossplane may not update grafanaprovisioningconnections/finalizers',
        ],
      ],
    ]);
  });

  const accepted = (status, reason, observedGeneration) => ({
    ...condition('Accepted', status, reason),
    observedGeneration,
  });
  it.each([
    [[accepted('False', 'PendingSecret', 2)], 'failing', 'PendingSecret'],
    [[accepted('True', 'Accepted', 1)], 'silent', 'generation 1'],
    [
      [accepted('True', 'Accepted', 2), accepted('False', 'Invalid', 1)],
      'silent',
      'Part of its status',
    ],
    [
      [accepted('True', 'Accepted', 1), accepted('False', 'Conflicted', 2)],
      'failing',
      'Conflicted',
    ],
  ])(
    "reads each gateway's word on a policy (%#)",
    async (conditions, state, words) => {
      const policy = securityPolicy('shop/login', ...conditions);
      policy.metadata.generation = 2;
      expect(
        (await judge([...gatewayEstate(['*/status']), policy])).instances,
      ).toMatchObject([
        { state, nodes: [{ summary: expect.stringContaining(words) }] },
      ]);
    },
  );
});

describe('who can read the key', () => {
  const reads = rule(GRAFANA, ['connectionv0alpha1s'], ['watch']);
  const secrets = (more?) => rule('', ['secrets'], ['get'], more);
  const user = name => ({ kind: 'User', name });

  it('is not answered for a mistyped resource', async () => {
    const { cell } = await judge(
      [
        ...grafanaEstate(),
        crd(`${GRAFANA}/v1`, 'ConnectionV0Alpha1'),
        ...grant('shop/plain', user('ann'), [reads]),
      ],
      { files: demoWith('api-readiness.yaml', 'v0alpha1s', 'v0alpha1') },
    );
    expect(cell('GrafanaProvisioningConnection').findings).toMatchObject([
      {
        message: expect.stringContaining('Did you mean "connectionv0alpha1s"'),
      },
    ]);
  });

  it('is whoever can read the resource, and not Secrets in the same place', async () => {
    const readiness = await connectionOn(
      grant('shop/plain', user('ann'), [reads]),
      grant('shop/keeper', user('bo'), [reads, secrets()]),
      grant('shop/one-secret', user('cy'), [
        reads,
        secrets({ resourceNames: ['tls'] }),
      ]),
      grant('auditors', { kind: 'Group', name: 'audit' }, [reads]),
      grant('lab/auditors', { kind: 'Group', name: 'audit' }, [secrets()]),
      grant('shop/robot', serviceAccount('ci/robot'), [reads]),
      grant('robots', { kind: 'Group', name: 'system:serviceaccounts:ci' }, [
        secrets(),
      ]),
      grant('masters', { kind: 'Group', name: 'system:masters' }, [reads]),
    );
    expect(
      detailsOf(readiness, 'credential-exposure').map(({ summary }) => summary),
    ).toEqual([
      'In every namespace but lab: Group audit, through ClusterRoleBinding auditors (ClusterRole auditors)',
      'In shop: User ann, through RoleBinding shop/plain (Role plain)',
      'In shop: User cy, through RoleBinding shop/one-secret (Role one-secret)',
    ]);
    expect([readiness.verdict, readiness.findings[0].message]).toEqual([
      'usable',
      expect.not.stringMatching(/shop|audit/),
    ]);
  });
});

describe('near misses', () => {
  const caller = serviceAccount('ops/agent');
  const pods = (verbs, more?) => [rule('', ['pods'], verbs, more)];

  it.each([
    [
      grant('other/r', caller, pods(['watch'])),
      {},
      'in the namespace other, not shop',
    ],
    [
      grant('shop/r', serviceAccount('shop/agent'), pods(['watch'])),
      {},
      'ServiceAccount shop/agent, a namesake',
    ],
    [
      grant('shop/r', caller, pods(['watch'])),
      { subresource: 'log' },
      'not on its subresource pods/log',
    ],
    [
      grant('shop/r', caller, [rule('', ['pods/*'], ['watch'])]),
      { subresource: 'log' },
      'no wildcard',
    ],
    [
      grant('shop/r', caller, pods(['get', 'list'])),
      {},
      'allows get and list on pods, but not watch',
    ],
    [
      grant('ops/r', caller, [rule('', ['nodes'], ['watch'])]),
      { resource: 'nodes', namespace: undefined },
      'grants nothing at the cluster scope',
    ],
    [
      grant('shop/r', caller, [rule('apps', ['pods'], ['watch'])]),
      {},
      'in the API group "apps", not ""',
    ],
    [
      grant('shop/r', caller, pods(['watch'], { resourceNames: ['web'] })),
      {},
      'only for web',
    ],
    [grant('shop/r', caller, []).slice(1), {}, 'its role does not exist'],
  ])('names one (%#)', async (objects, asked, words) => {
    const rbac = new Rbac(rbacObjectsIn((await judge(objects)).observation));
    const request = {
      user: 'system:serviceaccount:ops:agent',
      verb: 'watch',
      group: '',
      resource: 'pods',
      namespace: 'shop',
      ...asked,
    };
    expect(nearMisses(rbac, request)).toEqual([expect.stringContaining(words)]);
  });
});
