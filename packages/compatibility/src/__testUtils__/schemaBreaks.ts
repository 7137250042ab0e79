/** Whether programs write such a value, or read it. */
type Use = 'input' | 'output';

const LOWER_BOUNDS = ['minimum', 'exclusiveMinimum', 'minLength', 'minItems'];
const UPPER_BOUNDS = ['maximum', 'exclusiveMaximum', 'maxLength', 'maxItems'];

const valuesOf = schema => ('const' in schema ? [schema.const] : schema.enum);
const choicesOf = schema => schema.anyOf ?? schema.oneOf;

function resolve(schema, document) {
  if (!schema.$ref) return schema;
  const keys = schema.$ref.split('/').slice(1);
  return resolve(
    keys.reduce((parent, key) => parent[key], document),
    document,
  );
}

function tightenings(was, is) {
  return [
    ...LOWER_BOUNDS.filter(key => is[key] > (was[key] ?? -Infinity)),
    ...UPPER_BOUNDS.filter(key => is[key] < (was[key] ?? Infinity)),
    ...['pattern', 'format'].filter(key => is[key] && is[key] !== was[key]),
    ...(valuesOf(is) && !valuesOf(was) ? ['enum'] : []),
  ];
}

/** How a JSON Schema breaks programs that were written against the released one. `documents` hold what each `$ref` names. */
export function schemaBreaks(
  released,
  current,
  use: Use,
  root = '$',
  documents = [released, current],
): string[] {
  const open = new Set();

  function compare(releasedPart, currentPart, at) {
    if (currentPart === undefined) return [`${at} is gone`];
    if (typeof releasedPart !== 'object') return [];
    if (currentPart === false) return [`${at} is refused`];
    const was = resolve(releasedPart, documents[0]);
    const is = currentPart === true ? {} : resolve(currentPart, documents[1]);
    // A tree's schema refers to itself.
    if (open.has(was)) return [];
    open.add(was);
    const compareAs = choicesOf(was) || choicesOf(is) ? choices : single;
    const breaks = compareAs(was, is, at);
    open.delete(was);
    return breaks;
  }

  function choices(was, is, at) {
    const others = choicesOf(is) ?? [is];
    const lost = (choicesOf(was) ?? [{ ...was }]).flatMap(
      choice =>
        others
          .map(other => compare(choice, other, at))
          .sort((a, b) => a.length - b.length)[0],
    );
    const typesIn = (schema, document) =>
      (choicesOf(schema) ?? [schema]).map(one => resolve(one, document).type);
    const gained = typesIn(is, documents[1]).filter(
      type => use === 'output' && !typesIn(was, documents[0]).includes(type),
    );
    return [...lost, ...gained.map(type => `${at} may now be ${type}`)];
  }

  function single(was, is, at) {
    const [before, after] = [was, is].map(({ type }) => [type ?? []].flat());
    const [narrow, wide] = use === 'input' ? [before, after] : [after, before];
    const fits = type =>
      wide.includes(type) || (type === 'integer' && wide.includes('number'));
    if (wide.length > 0 && !(narrow.length > 0 && narrow.every(fits)))
      return [`${at} was ${was.type}, and is ${is.type}`];

    const added = (a, b) => (b ?? []).filter(item => !a?.includes(item));
    return [
      ...(valuesOf(is) ? added(valuesOf(is), valuesOf(was)) : []).map(
        value => `${at} has lost the value ${value}`,
      ),
      ...(use === 'input'
        ? [
            ...added(was.required, is.required).map(
              key => `${at}.${key} is now required`,
            ),
            ...tightenings(was, is).map(key => `${at} has a tighter ${key}`),
          ]
        : added(is.required, was.required).map(
            key => `${at}.${key} may now be absent`,
          )),
      ...Object.keys(was.properties ?? {}).flatMap(key =>
        compare(was.properties[key], is.properties?.[key], `${at}.${key}`),
      ),
      ...['items', 'additionalProperties'].flatMap(key =>
        was[key] ? compare(was[key], is[key] ?? {}, `${at}[]`) : [],
      ),
    ];
  }

  return compare(released, current, root);
}

function inputsOf({ parameters = [], requestBody }) {
  const inputs = parameters.map(one => ({
    ...one,
    name: `${one.in}.${one.name}`,
  }));
  if (requestBody)
    inputs.push({
      ...requestBody.content['application/json'],
      name: 'body',
      required: requestBody.required,
    });
  return {
    required: inputs.filter(one => one.required).map(one => one.name),
    properties: Object.fromEntries(inputs.map(one => [one.name, one.schema])),
  };
}

const outputsOf = ({ responses }) => ({
  properties: Object.fromEntries(
    Object.keys(responses).map(status => [
      status,
      responses[status].content?.['application/json'].schema ?? {},
    ]),
  ),
});

export function openApiBreaks(released, current): string[] {
  const documents = [released, current];
  // Generated clients name their types and methods after these.
  const names = Object.keys(released.components.schemas)
    .filter(name => !current.components.schemas[name])
    .map(name => `The schema ${name} is gone`);
  const routes = Object.keys(released.paths).flatMap(path =>
    Object.keys(released.paths[path]).flatMap(method => {
      const at = `${method.toUpperCase()} ${path}`;
      const [was, is] = documents.map(({ paths }) => paths[path]?.[method]);
      if (!is) return [`${at} is gone`];
      return [
        ...(was.operationId === is.operationId ? [] : [`${at} has a new id`]),
        ...schemaBreaks(inputsOf(was), inputsOf(is), 'input', at, documents),
        ...schemaBreaks(outputsOf(was), outputsOf(is), 'output', at, documents),
      ];
    }),
  );
  return [...names, ...routes];
}
