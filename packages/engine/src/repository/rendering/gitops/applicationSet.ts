import path from 'node:path/posix';
import {
  asMapping,
  asMappings,
  asString,
  at,
  type Mapping,
} from '../../../util/json/values';
import { parseYaml } from 'backstage-plugin-api-readiness-common/internal';
import { readApplication } from './application';
import { baseOf, foldersMatching, fromRoot, globMatcher } from './folders';
import { fill, flatten, normalize, type Parameters } from './templates';
import type { Context, Reader, Target } from './types';
import { merge } from './values';

const MAX_ELEMENTS = 2000;
/** The keys by which an element usually names its cluster. */
const CLUSTER_KEYS = [
  'cluster',
  'cluster.name',
  'clusterName',
  'env',
  'environment',
  'name',
  'path.basename',
];

/** The parameters of one Application. */
interface Element {
  parameters: Parameters;
  /** The estate that the clusters generator would give this element for, if the hub has and selects it. */
  cluster?: string;
  /** True if Git does not hold all of its parameters. */
  isPartial?: boolean;
}

type Generator = (spec: Mapping, context: Context, isGo: boolean) => Element[];

const UNKNOWN: Element[] = [{ parameters: new Map(), isPartial: true }];

function pathParameters(folder: string, file?: string): [string, string][] {
  const names = {
    basename: path.basename(folder),
    ...(file && { filename: path.basename(file) }),
  };
  return [
    ['path', folder],
    ['path.path', folder],
    ...flatten(names, 'path').flatMap(([key, name]): [string, string][] => [
      [key, name],
      [`${key}Normalized`, normalize(name)],
    ]),
    ...folder.split('/').flatMap((name, index): [string, string][] => [
      [`path[${index}]`, name],
      [`path.segments.${index}`, name],
    ]),
  ];
}

const git: Generator = (spec, { tree, isOwnUrl }) => {
  if (
    isOwnUrl(spec.repoURL) === false ||
    JSON.stringify([spec.files, spec.directories]).includes('{{')
  )
    return UNKNOWN;
  const prefix = asString(spec.pathParamPrefix);
  const placeOf = (folder: string, file?: string) =>
    pathParameters(folder, file).map(([key, value]): [string, string] => [
      prefix ? `${prefix}.${key}` : key,
      value,
    ]);
  function select(list: unknown, find: (glob: string) => string[]) {
    const [included, excluded] = [false, true].map(
      isExcluded =>
        new Set(
          asMappings(list)
            .filter(({ exclude }) => Boolean(exclude) === isExcluded)
            .flatMap(entry => find(fromRoot(entry.path))),
        ),
    );
    return [...included].filter(found => !excluded.has(found));
  }
  const folders = select(spec.directories, glob => foldersMatching(tree, glob))
    .filter(folder => !/(?:^|\/)\./.test(folder))
    .map(folder => placeOf(folder));
  // By default these are Git's globs, in which a wildcard matches a slash too.
  const files = select(spec.files, glob =>
    tree.has(glob)
      ? [glob]
      : tree.under(baseOf(glob)).filter(globMatcher(glob, { bash: true })),
  ).flatMap(file =>
    asMappings(
      parseYaml(tree.text(file)).documents.flatMap(({ value }) => value),
    ).map(item => [...flatten(item), ...placeOf(path.dirname(file), file)]),
  );
  return [...folders, ...files].map(entries => ({
    parameters: new Map(entries),
  }));
};

const GENERATORS = new Map<string, Generator>([
  [
    'list',
    spec =>
      spec.elementsYaml
        ? UNKNOWN
        : asMappings(spec.elements).map(e => ({
            parameters: new Map(flatten(e)),
          })),
  ],
  ['git', git],
  [
    'clusters',
    (_, { estates }) =>
      estates.map(name => ({
        parameters: new Map(flatten({ name, nameNormalized: normalize(name) })),
        cluster: name,
        isPartial: true,
      })),
  ],
  [
    'matrix',
    (spec, context, isGo) => {
      const [first = {}, second = {}] = asMappings(spec.generators);
      const elements: Element[] = [];
      for (const outer of generate(first, context, isGo)) {
        const filled = fill(second, outer.parameters, { isGo, isWhole: false });
        for (const inner of generate(filled, context, isGo))
          elements.push({
            parameters: new Map([...inner.parameters, ...outer.parameters]),
            cluster: outer.cluster ?? inner.cluster,
            isPartial: outer.isPartial || inner.isPartial,
          });
        if (elements.length > MAX_ELEMENTS) return UNKNOWN;
      }
      return elements;
    },
  ],
]);

const typeOf = (generator: Mapping) =>
  Object.keys(generator).find(key => key !== 'selector') ?? '';

/** A parameter that Git does not hold may have any value. */
function isSelected({ parameters, isPartial }: Element, selector: unknown) {
  const rules = [
    ...Object.entries(asMapping(at(selector, 'matchLabels'))).map(
      ([key, value]) => ({ key, operator: 'In', values: [value] }),
    ),
    ...asMappings(at(selector, 'matchExpressions')),
  ];
  return rules.every(({ key, operator, values }) => {
    const value = parameters.get(`${key}`);
    if (value === undefined && isPartial) return true;
    const isMet = /In$/.test(`${operator}`)
      ? [values].flat().some(listed => `${listed}` === value)
      : value !== undefined;
    return isMet !== /Not/.test(`${operator}`);
  });
}

function generate(
  generator: Mapping,
  context: Context,
  isGo: boolean,
): Element[] {
  const type = typeOf(generator);
  const spec = asMapping(generator[type]);
  const elements = GENERATORS.get(type)?.(spec, context, isGo) ?? UNKNOWN;
  return (elements.length > MAX_ELEMENTS ? UNKNOWN : elements)
    .map(element => {
      const values = fill(asMapping(spec.values), element.parameters, {
        isGo,
        isWhole: false,
      });
      const parameters = new Map([
        ...element.parameters,
        ...flatten(values, 'values'),
      ]);
      return { ...element, parameters };
    })
    .filter(element => isSelected(element, generator.selector));
}

function clusterOf(
  { cluster }: Target,
  element: Element,
  estates: string[],
): Target['cluster'] {
  if (!cluster) return undefined;
  if (cluster.name && !cluster.name.includes('{{'))
    return { ...cluster, isGenerated: true };
  const names = CLUSTER_KEYS.flatMap(key => element.parameters.get(key) ?? []);
  const name =
    element.cluster ??
    names.find(one =>
      estates.some(e => e.toLowerCase() === one.toLowerCase()),
    ) ??
    names[0];
  return { name, server: cluster.server, isGenerated: true };
}

export const readApplicationSet: Reader = (object, context) => {
  const spec = asMapping(object.spec);
  const isGo = spec.goTemplate === true;
  const patchDoubt = /\bsources?\b/.test(`${spec.templatePatch}`)
    ? 'its templatePatch is not run'
    : undefined;
  return asMappings(spec.generators).flatMap(generator => {
    const template = merge(
      asMapping(spec.template),
      asMapping(at(generator, typeOf(generator), 'template')),
    );
    return generate(generator, context, isGo).flatMap(element => {
      const { parameters, isPartial } = element;
      const filled = fill(template, parameters, { isGo, isWhole: !isPartial });
      return readApplication(filled, context).map(target => ({
        ...target,
        doubt: target.doubt ?? patchDoubt,
        cluster: clusterOf(target, element, context.estates),
        // Where the destination is the hub itself, an element may still name the estate.
        hints: [
          ...(target.hints ?? []),
          ...CLUSTER_KEYS.slice(0, -2).flatMap(
            key => parameters.get(key) ?? [],
          ),
        ],
        isTentative: isPartial,
      }));
    });
  });
};
