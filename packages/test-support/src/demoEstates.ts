import { gatewayEstate, grant, rule, securityPolicy } from './access';
import { compose, selecting } from './crossplane';
import {
  connection,
  database,
  dataEstate,
  demoApis,
  GRAFANA,
  grafanaEstate,
  NO_PROVIDER_CONFIG,
  PLATFORM,
  REFUSAL,
  repository,
  stack,
  webService,
  webServiceApi,
} from './demo';
import { behindFailingFlux } from './demoDelivery';
import {
  condition,
  creating,
  DAY,
  erroring,
  object,
  ready,
  warningEvent,
  type KubeObject,
} from './objects';
import { withNextRevision } from './revisions';

/** What the snapshots in examples/estates are generated from. */
export function demoEstates(): Record<string, KubeObject[]> {
  const refused = connection('checkout/dashboards', {
    age: 2 * DAY,
    child: erroring(REFUSAL, 2 * DAY),
  });
  const quota =
    'create failed: operation error RDS: CreateDBInstance, https response error StatusCode: 400, InstanceQuotaExceeded: DB instance quota reached';
  const denied =
    'create failed: operation error RDS: CreateDBInstance, https response error StatusCode: 403, api error AccessDenied: User: arn:aws:sts::111122223333:assumed-role/provider-aws/crossplane is not authorized to perform: rds:CreateDBInstance on resource: arn:aws:rds:us-west-1:111122223333:db:search-index with an explicit deny in a service control policy';
  const stuck = (id: string, error: string, age: number) =>
    database(id, { age, root: creating(age), child: erroring(error, age) });
  const unconfigured = {
    root: creating(90),
    child: erroring(NO_PROVIDER_CONFIG, 90),
  };
  const queue = compose(
    selecting(
      'message-queue',
      object(`${PLATFORM}/v1alpha1`, 'MessageQueue', 'search/reindex', {
        spec: { ordered: false },
        conditions: ready(),
      }),
    ),
    [
      [
        object('sqs.aws.m.upbound.io/v1beta1', 'Queue', 'search/reindex', {
          conditions: ready(),
        }),
      ],
    ],
  );
  return {
    'prod-eu': [
      ...behindFailingFlux(grafanaEstate('before-fix')),
      ...dataEstate('postgres-database'),
      ...refused,
      warningEvent(refused[2], 'CannotCreateExternalResource', REFUSAL),
      ...repository('checkout/dashboards', 60),
      ...repository('search/dashboards'),
      ...stack('checkout/main', 'eu'),
      ...database('checkout/orders', { age: 40 * DAY }),
      ...grant('checkout/look-around', { kind: 'Group', name: 'contractors' }, [
        rule(GRAFANA.split('/')[0], ['*'], ['get', 'list']),
      ]),
      ...gatewayEstate([]),
      securityPolicy('checkout/login'),
    ],
    'prod-us': withNextRevision(
      [
        ...grafanaEstate('older', 'v2.13.0'),
        ...dataEstate('postgres-database'),
        ...repository('billing/dashboards'),
        ...stack('billing/main', 'us'),
        ...stack('payments/main', 'us', unconfigured),
        ...repository('payments/audits', 300, unconfigured),
        ...repository('risk/alerts', 300, unconfigured),
        ...database('billing/invoices', { age: 40 * DAY }),
        ...stuck('billing/ledger', quota, 7 * DAY),
        ...stuck('search/index', denied, 3 * DAY),
      ],
      'grafana-repository',
      97,
    ),
    staging: [
      ...grafanaEstate('pinned'),
      ...dataEstate('postgres-database', 'message-queue'),
      ...demoApis('preview-environment'),
      ...stack('search/main', 'eu'),
      ...database('search/index'),
      ...queue,
      ...webServiceApi(),
      ...webService('search/suggest'),
      ...gatewayEstate(['securitypolicies/status']),
      securityPolicy(
        'checkout/login',
        condition('Accepted', 'True', 'Accepted'),
      ),
      object(
        'delivery.example.org/v1',
        'PreviewEnvironment',
        'checkout/pr-482',
        {
          spec: { pullRequest: 482 },
          conditions: [condition('Ready', 'True', 'Deployed')],
        },
      ),
    ],
  };
}
