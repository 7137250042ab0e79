// Three made-up APIs and one task, for tests of what prose says about them.
import { platformOf } from './judge';

const GROUP = 'acme.example.org';
const fields = (properties = {}) => ({ type: 'object', properties });
const text = { type: 'string' };

function definition(kind: string, spec, description?: string) {
  const plural = `${kind.toLowerCase()}s`;
  const openAPIV3Schema = {
    ...fields({ spec: fields({ region: text, ...spec }) }),
    description,
  };
  return {
    apiVersion: 'apiextensions.crossplane.io/v2',
    kind: 'CompositeResourceDefinition',
    metadata: { name: `${plural}.${GROUP}` },
    spec: {
      group: GROUP,
      names: { kind, plural },
      versions: [
        {
          name: 'v1',
          served: true,
          referenceable: true,
          schema: { openAPIV3Schema },
        },
      ],
    },
  };
}
const composition = (kind: string, ...children: string[][]) => ({
  apiVersion: 'apiextensions.crossplane.io/v1',
  kind: 'Composition',
  metadata: { name: kind.toLowerCase() },
  spec: {
    compositeTypeRef: { apiVersion: `${GROUP}/v1`, kind },
    resources: children.map(([apiVersion, child]) => ({
      base: { apiVersion, kind: child },
    })),
  },
});

export const [LEDGER, POLICY, BUCKET] = [
  'AcmeCloudLedgerRequest',
  'AcmeVaultAccessPolicy',
  'Bucket',
];
export const bucket = [
  definition(BUCKET, {
    versioning: fields({ enabled: { type: 'boolean' } }),
    lifecycleRules: { type: 'array', items: fields({ tier: text }) },
  }),
  composition(BUCKET),
];
const MANIFESTS = [
  definition(
    LEDGER,
    { displayName: text, retentionDays: text, audit: fields({ mode: text }) },
    'Keeps books with Double Entry.',
  ),
  composition(
    LEDGER,
    ['db.example.org/v1', 'SubnetGroup'],
    ['apps/v1', 'StatefulSet'],
  ),
  definition(POLICY, {}),
  ...bucket,
];

export function filesWith(
  title: string,
  body: string,
  { front = 'status: To Do', register = '', more = {} } = {},
) {
  return {
    'apis.yaml': MANIFESTS.map(item => JSON.stringify(item)).join('\n---\n'),
    'backlog/tasks/t-1 - x.md': `---\nid: T-1\ntitle: ${JSON.stringify(title)}\n${front}\n---\n${body}`,
    ...(register && { 'api-readiness.yaml': register }),
    ...more,
  };
}
export const read = (...given: Parameters<typeof filesWith>) =>
  platformOf(filesWith(...given));
