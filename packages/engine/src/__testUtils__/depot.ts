// A namespaced Crossplane API on a SQL provider, and a kro API above it, as Crossplane 2.3 and kro 0.9 write them.
import {
  compose,
  condition,
  installed,
  object,
  ready,
  type KubeCondition,
  type KubeObject,
} from 'api-readiness-test-support';
import { judge } from './judge';

const API_VERSION = 'data.example.org/v1';
const CROSSPLANE = 'apiextensions.crossplane.io';

const xrd = (kind: string) =>
  installed(
    object(
      `${CROSSPLANE}/v2`,
      'CompositeResourceDefinition',
      `${kind.toLowerCase()}s.data.example.org`,
      {
        spec: {
          group: 'data.example.org',
          names: { kind, plural: `${kind.toLowerCase()}s` },
          versions: [
            {
              name: 'v1',
              served: true,
              referenceable: true,
              schema: {
                openAPIV3Schema: {
                  type: 'object',
                  properties: {
                    spec: {
                      type: 'object',
                      properties: {
                        charset: { type: 'string', default: 'UTF8' },
                        tier: { type: 'string', enum: ['bronze', 'gold'] },
                        label: { type: 'string' },
                        port: { type: 'integer' },
                        grants: {
                          type: 'object',
                          additionalProperties: { type: 'string' },
                        },
                        plugins: { type: 'array', items: { type: 'string' } },
                      },
                    },
                  },
                },
              },
            },
          ],
        },
      },
    ),
  );

/** An API, with a Composition whose template is given. */
export const compositeApi = (kind: string, template: string): KubeObject[] => [
  xrd(kind),
  object(`${CROSSPLANE}/v1`, 'Composition', kind.toLowerCase(), {
    spec: {
      compositeTypeRef: { apiVersion: API_VERSION, kind },
      pipeline: [{ step: 'render', input: { inline: { template } } }],
    },
  }),
];

export const DEPOT_API = compositeApi(
  'Depot',
  'apiVersion: sql.m.crossplane.io/v1alpha1\nkind: Schema\n',
);

export const revision = (number: number): KubeObject =>
  object(`${CROSSPLANE}/v1`, 'CompositionRevision', `depot-${number}`, {
    metadata: { labels: { 'crossplane.io/composition-name': 'depot' } },
    spec: { revision: number },
  });

export const kroApi = (resource: object): KubeObject =>
  object('kro.run/v1alpha1', 'ResourceGraphDefinition', 'shop', {
    spec: {
      schema: {
        apiVersion: 'v1alpha1',
        kind: 'Shop',
        spec: { image: 'string' },
      },
      resources: [{ id: 'part', ...resource }],
    },
    conditions: ['GraphAccepted', 'KindReady', 'ControllerReady', 'Ready'].map(
      type => condition(type, 'True', 'Ready'),
    ),
  });

/** A managed resource has no Ready condition until its provider has observed it. */
export const reconcileError = (message: string, age = 10): KubeCondition[] => [
  condition('Synced', 'False', 'ReconcileError', { message, age }),
];

interface DepotOptions {
  /** In minutes. */
  age?: number;
  spec?: Record<string, unknown>;
  /** The conditions of its Schema, and its own. */
  schema?: KubeCondition[];
  own?: KubeCondition[];
  heldAt?: number;
  composition?: string;
}

export function depot(
  id: string,
  {
    age = 600,
    spec,
    schema = ready(),
    own,
    heldAt,
    composition = 'depot',
  }: DepotOptions = {},
): KubeObject[] {
  const isReady = schema.some(
    ({ type, status }) => type === 'Ready' && status === 'True',
  );
  const unready = condition('Ready', 'False', 'Creating', {
    message: 'Unready resources: schema',
    age,
  });
  const [root, ...rest] = compose(
    object(API_VERSION, 'Depot', id, {
      age,
      spec,
      conditions: own ?? (isReady ? ready() : [ready()[0], unready]),
    }),
    [
      [
        object('sql.m.crossplane.io/v1alpha1', 'Schema', `${id}-5271dd55bd06`, {
          age,
          spec: { forProvider: {} },
          conditions: schema,
        }),
      ],
    ],
  );
  Object.assign(root.spec?.crossplane ?? {}, {
    compositionRef: { name: composition },
    compositionUpdatePolicy: heldAt ? 'Manual' : 'Automatic',
    compositionRevisionRef: { name: `depot-${heldAt ?? 2}` },
  });
  return [root, ...rest];
}

export const judgeDepots = (
  ...objects: (KubeObject | KubeObject[])[]
): ReturnType<typeof judge> =>
  judge([...DEPOT_API, ...objects.flat()], {
    files: { 'README.md': '# Platform' },
  });
