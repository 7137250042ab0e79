// A made-up estate's objects, selected and serialised as kube-apiserver would.
const { fixtures, instance, PARTS, pluralOf, range } = require('./objects');

const BUILT_IN = [
  ['v1', 'Event', true],
  ['v1', 'Namespace', false],
  ['apiextensions.k8s.io/v1', 'CustomResourceDefinition', false],
  ...['Role', 'ClusterRole', 'RoleBinding', 'ClusterRoleBinding'].map(kind => [
    'rbac.authorization.k8s.io/v1',
    kind,
    !kind.startsWith('Cluster'),
  ]),
];

/** Serialised ahead of time, so that the server's work is not counted in a sync's time. */
function stored(item, version = 1) {
  const metadata = { ...item.metadata, resourceVersion: `${version}` };
  const { kind, type } = item;
  return { kind, type, metadata, text: JSON.stringify({ ...item, metadata }) };
}

const known = new Map();

/** Estates share their objects, to save memory. */
function shared(make, ...parameters) {
  const key = `${make.name} ${parameters}`;
  if (!known.has(key))
    known.set(
      key,
      make(...parameters).map(item => stored(item)),
    );
  return known.get(key);
}

const TERM = /^(!?)([^!= ]+)(?:(!?=)=?(.*)| (in|notin) \((.*)\))?$/;

function selector(text, valueOf) {
  const terms = (text?.split(/,(?![^(]*\))/) ?? []).filter(Boolean);
  const tests = terms.map(term => {
    const [, not, key, sign, value, set, values] = term.match(TERM);
    const wanted = values?.split(',') ?? (sign && [value]);
    const isNegated = not === '!' || sign === '!=' || set === 'notin';
    return item => {
      const found = valueOf(item, key);
      return (wanted?.includes(found) ?? found !== undefined) !== isNegated;
    };
  });
  return item => tests.every(test => test(item));
}

/** Whether a list or a watch with this query has the object. */
function selectedBy(query) {
  const labels = selector(
    query.get('labelSelector'),
    (item, key) => item.metadata.labels?.[key],
  );
  const fields = selector(query.get('fieldSelector'), (item, key) =>
    key.split('.').reduce((value, step) => value?.[step], item),
  );
  return item => labels(item) && fields(item);
}

const textOf = ({ metadata, text }, isMetadataOnly) =>
  isMetadataOnly
    ? JSON.stringify({
        kind: 'PartialObjectMetadata',
        apiVersion: 'meta.k8s.io/v1',
        metadata,
      })
    : text;

function page(items, query, isMetadataOnly) {
  const selected = items.filter(selectedBy(query));
  const start = Number(query.get('continue'));
  const end = start + (Number(query.get('limit')) || Infinity);
  const texts = selected
    .slice(start, end)
    .map(item => textOf(item, isMetadataOnly));
  const metadata = {
    resourceVersion: '1',
    continue: end < selected.length ? `${end}` : '',
  };
  return `{"items":[${texts}],"metadata":${JSON.stringify(metadata)}}`;
}

/** Each kind that the estate serves, with its objects. */
function kindsOf({ apis, instances, unrelatedCrds, parts = PARTS.length }) {
  const setup = shared(fixtures, apis, unrelatedCrds);
  // Half of the instances belong to the first API, so that one API's tab lists thousands.
  const trees = range(instances).flatMap(index =>
    shared(instance, index, index % 2 === 0 ? 0 : index % apis, parts),
  );
  const byKind = Map.groupBy([...setup, ...trees], item => item.kind);
  const custom = byKind
    .get('CustomResourceDefinition')
    .map(({ text }) => JSON.parse(text).spec)
    .map(({ group, names, scope }) => [
      `${group}/v1`,
      names.kind,
      scope === 'Namespaced',
    ]);
  return [...BUILT_IN, ...custom].map(([apiVersion, kind, namespaced]) => ({
    apiVersion,
    resource: { kind, name: pluralOf(kind), namespaced },
    items: byKind.get(kind) ?? [],
  }));
}

module.exports = { kindsOf, page, selectedBy, stored, textOf };
