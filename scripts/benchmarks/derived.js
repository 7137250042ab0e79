// What Crossplane 2.3 makes of an XRD: a CRD and four ClusterRoles, which the XRD owns.
const { crd, installed, object, ownedBy, rule } = require('./load')(
  'packages/test-support/src',
);

const TEXT = { type: 'string' };
const fields = properties => ({ type: 'object', properties });
// The made-up instances have more fields than their schema, which a real server would prune.
const open = properties => ({
  ...fields(properties),
  'x-kubernetes-preserve-unknown-fields': true,
});
const texts = (...names) => Object.fromEntries(names.map(name => [name, TEXT]));
const listOf = items => ({ type: 'array', items });
const SELECTOR = fields({
  matchLabels: { type: 'object', additionalProperties: TEXT },
});

const OWN_FIELDS = fields({
  compositionRef: fields(texts('name')),
  compositionRevisionRef: fields(texts('name')),
  compositionSelector: SELECTOR,
  compositionRevisionSelector: SELECTOR,
  compositionUpdatePolicy: { ...TEXT, enum: ['Automatic', 'Manual'] },
  resourceRefs: listOf(fields(texts('apiVersion', 'kind', 'name'))),
});
const CONDITION = fields({
  ...texts('type', 'status', 'reason', 'message', 'lastTransitionTime'),
  observedGeneration: { type: 'integer' },
});

const READ = ['get', 'list', 'watch'];
const VERBS = { browse: READ, view: READ, edit: ['*'], crossplane: ['*'] };

function derivedFrom(xrd) {
  const { group, names, versions } = xrd.spec;
  const [{ name, schema }] = versions;
  const definition = crd(`${group}/${name}`, names.kind, {
    namespaced: true,
    schema: fields({
      spec: open({
        ...schema.openAPIV3Schema.properties.spec.properties,
        crossplane: OWN_FIELDS,
      }),
      status: open({ conditions: listOf(CONDITION) }),
    }),
  });
  const roles = Object.entries(VERBS).map(([use, verbs]) => ({
    ...object(
      'rbac.authorization.k8s.io/v1',
      'ClusterRole',
      `crossplane:composite:${xrd.metadata.name}:aggregate-to-${use}`,
      {
        metadata: {
          labels: { [`rbac.crossplane.io/aggregate-to-${use}`]: 'true' },
        },
      },
    ),
    rules: [rule(group, [names.plural, `${names.plural}/status`], verbs)],
  }));
  return [installed(definition), ...roles].map(item => ownedBy(item, xrd));
}

module.exports = { derivedFrom };
