// A made-up platform: APIs whose instances have six objects of about 3 kB each.
const {
  compose,
  condition,
  crd,
  erroring,
  firstRevisionOf,
  installed,
  object,
  ready,
  runningPackage,
  selecting,
  withCrds,
} = require('./load')('packages/test-support/src');
const { derivedFrom } = require('./derived');

const GROUP = 'bench.example.org';
const PARTS = [0, 1, 2, 3, 4].map(index => `Part${index}x`);
const range = length => Array.from({ length }, (_, index) => index);
const kindOf = api => `Thing${api}x`;
const ownFieldOf = api => `tuning${api}Level`;
const pluralOf = kind => `${kind.toLowerCase()}s`;
const apiId = api => `${pluralOf(kindOf(api))}.${GROUP}`;
const idOf = index => `team-${index % 200}/thing-${index}`;

/** A list, since a real server would repeat each key of a map under `managedFields`, and double the size. */
const settings = (index, count) => ({
  settings: range(count).map(field => ({
    name: `setting${field}`,
    value: `value-${index}-${field}-of-a-usual-length`,
    enabled: true,
  })),
});

/** One in fifty is failing. */
function instance(index, api = 0, parts = PARTS.length) {
  const made = (kind, conditions) =>
    object(`${GROUP}/v1`, kind, idOf(index), {
      spec: { forProvider: settings(index, 15) },
      status: { atProvider: settings(index, 15) },
      conditions,
    });
  const refusal = erroring(
    `create failed: status code 403: quota reached, request id: ${index}`,
  );
  return compose(
    selecting(`thing-${api}`, made(kindOf(api), ready())),
    PARTS.slice(0, parts).map((kind, part) => [
      made(kind, part === 0 && index % 50 === 49 ? refusal : ready()),
    ]),
  );
}

/** A composed resource of a healthy instance, changed to report an error. */
function change(index, message, since = Date.now()) {
  const part = instance(index).at(-1);
  const conditions = [
    {
      ...condition('Synced', 'False', 'ReconcileError', { message }),
      lastTransitionTime: new Date(since).toISOString(),
    },
  ];
  return { ...part, status: { ...part.status, conditions } };
}

function definitionsOf(api) {
  const kind = kindOf(api);
  const schema = {
    openAPIV3Schema: {
      type: 'object',
      properties: {
        spec: {
          type: 'object',
          properties: Object.fromEntries(
            range(20).map(field => [
              field === 0 ? ownFieldOf(api) : `field${field}`,
              { type: 'string', description: 'A setting.' },
            ]),
          ),
        },
      },
    },
  };
  return [
    object(
      'apiextensions.crossplane.io/v2',
      'CompositeResourceDefinition',
      apiId(api),
      {
        spec: {
          group: GROUP,
          scope: 'Namespaced',
          names: { kind, plural: pluralOf(kind) },
          versions: [{ name: 'v1', served: true, referenceable: true, schema }],
        },
      },
    ),
    object('apiextensions.crossplane.io/v1', 'Composition', `thing-${api}`, {
      spec: {
        compositeTypeRef: { apiVersion: `${GROUP}/v1`, kind },
        pipeline: [{ functionRef: { name: 'function-things' } }],
      },
    }),
  ];
}

function installationOf(api) {
  const [xrd, composition] = definitionsOf(api).map(installed);
  return [xrd, ...derivedFrom(xrd), composition, firstRevisionOf(composition)];
}

/** Of objects with one name, the first. `withCrds` adds a bare CRD for each XRD. */
const distinct = objects =>
  [...Map.groupBy(objects, item => `${item.kind} ${item.metadata.name}`)].map(
    ([, [first]]) => first,
  );

/** An estate's objects, except the instances. */
const fixtures = (apis, unrelatedCrds = 0) =>
  distinct(
    withCrds([
      ...range(200).map(index => object('v1', 'Namespace', `team-${index}`)),
      ...PARTS.map(kind => crd(`${GROUP}/v1`, kind, { namespaced: true })),
      ...range(unrelatedCrds).map(index =>
        crd(`other${index % 90}.example.org/v1`, `Other${index}x`),
      ),
      ...range(apis).flatMap(installationOf),
      ...runningPackage(
        'Function',
        'function-things',
        'registry.example.org/function-things:v1.0.0',
      ),
    ]),
  );

/** How a task refers to its API: by kind, in prose or by a field. */
const subjectOf = (index, api) =>
  [kindOf(api), `the thing${api}x request`, `spec.${ownFieldOf(api)}`][
    Math.floor(index / 7) % 3
  ];

const task = (index, api) =>
  `---\nid: T-${index}\ntitle: Improve ${subjectOf(index, api)}\nstatus: In Progress\ncreated_date: 2026-09-01\n---\n\n## Description\n\n${'Some words about what is wrong, and what was tried. '.repeat(40)}\n\n${index % 10 === 0 ? `Do not use ${subjectOf(index, api)} until T-${index + 1} is done.\n\n` : ''}## Acceptance Criteria\n- [x] #1 It is designed\n- [ ] #2 It works on an estate\n`;

const repository = (apis, tasks) =>
  Object.fromEntries([
    ...range(apis).map(api => [
      `apis/${api}.yaml`,
      definitionsOf(api)
        .map(item => JSON.stringify(item))
        .join('\n---\n'),
    ]),
    ...range(tasks).map(index => [
      `backlog/tasks/t-${index} - Improve.md`,
      task(index, index % apis),
    ]),
  ]);

const COLLECTIONS = [kindOf(0), ...PARTS].map(
  kind => `/apis/${GROUP}/v1/${pluralOf(kind)}`,
);
const pathOf = ({ kind, metadata }) =>
  `/apis/${GROUP}/v1/namespaces/${metadata.namespace}/${pluralOf(kind)}`;

module.exports = {
  apiId,
  change,
  COLLECTIONS,
  fixtures,
  GROUP,
  instance,
  kindOf,
  PARTS,
  pathOf,
  pluralOf,
  range,
  repository,
};
