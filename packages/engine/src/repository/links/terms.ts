// What each API may be called in prose, derived from its definition, Compositions and schema.
import { asMapping, at, unique } from '../../util/json/values';
import type { ApiDefinition, Composition } from '../../model/definitions';
import type { GroupKind } from '../../model/kinds';
import type { ApiIdentity } from '../apiIdentity';
import { isEveryday, isFiller, keyOf, wordsOf } from './words';

export interface LinkableApi extends ApiIdentity {
  /** The files that define or compose it. */
  paths: string[];
  definition?: ApiDefinition;
  compositions: Composition[];
  /** Git does not show what a function composes. */
  composedOnEstates?: GroupKind[];
}

/** All that linking needs of an API. */
export interface ApiTerms extends ApiIdentity {
  paths: string[];
  description: string;
  /** Paths such as `spec.sso.mode`, the shallowest first. A list adds nothing to a path. */
  fields: string[];
  composes: string[];
}

export interface Term {
  api: string;
  /** `name` and `topic` are phrases, as is `fieldWords`. A `head` counts only before a word such as "claim". */
  type:
    | 'name'
    | 'head'
    | 'topic'
    | 'fieldWords'
    | 'field'
    | 'composed'
    | 'composedField';
  weight: number;
  /** True if the phrase is the whole kind, apart from a prefix that other kinds share. */
  isWhole?: boolean;
}

export interface Vocabulary {
  /** By `keyOf` their words. */
  phrases: Map<string, Term>;
  /** As they are spelt. */
  identifiers: Map<string, Term>;
}

/** Deeper fields are mostly other people's schemas, such as a Pod's. */
const MAX_DEPTH = 4;
const MAX_FIELDS = 500;
const MAX_NAME_WORDS = 8;
/** Fields such as `secretRef` or `userId`, which are too common to identify an API. */
const EVERYDAY_FIELD = /(?:Refs?|Selector)$|^[a-z]+(?:Id|ID|Name|Url|URL)s?$/;

function fieldsOf(schema: unknown): string[] {
  const fields: string[] = [];
  let level: [string, unknown][] = [['spec', at(schema, 'properties', 'spec')]];
  for (
    let depth = 0;
    depth < MAX_DEPTH && fields.length < MAX_FIELDS;
    depth++
  ) {
    level = level.flatMap(([path, node]) =>
      Object.entries(
        asMapping(at(at(node, 'items') ?? node, 'properties')),
      ).map(([name, child]): [string, unknown] => [`${path}.${name}`, child]),
    );
    fields.push(...level.slice(0, MAX_FIELDS).map(([path]) => path));
  }
  return fields;
}

export function termsOf(api: LinkableApi): ApiTerms {
  const { id, kind, group, plural, type, compositeKind, paths, definition } =
    api;
  const composed = [
    ...api.compositions.flatMap(({ composes }) => composes),
    ...(definition?.childKinds ?? []),
    ...(api.composedOnEstates ?? []),
  ];
  return {
    id,
    kind,
    group,
    plural,
    type,
    compositeKind,
    paths,
    description: definition?.description ?? '',
    fields: fieldsOf(definition?.schema),
    // Kubernetes' own kinds appear in too many tasks to identify an API.
    composes: unique(
      composed
        .filter(
          child => !/^\w*$|^(?:\w+|rbac\.\w+)\.k8s\.io$/.test(child.group),
        )
        .map(child => child.kind),
    ),
  };
}

/** The words of a kind, without the X that marks a composite. */
export const nameOf = (kind: string): string[] =>
  wordsOf(kind.replace(/^X(?=[A-Z])/, '')).slice(0, MAX_NAME_WORDS);

/** The main noun of a kind: a `StackRequest` is a stack. */
export const headOf = (kind: string): string =>
  nameOf(kind).findLast(word => !isFiller(word)) ?? kind.toLowerCase();

type Entry = [key: string, term: Omit<Term, 'api'>];

function namePhrases(
  kind: string,
  isShared: (word: string) => boolean,
): Entry[] {
  const words = nameOf(kind);
  // A partial name must include the distinctive word. Otherwise it would match the vendor's name, or any "access policy".
  const core = words.findLastIndex(word => !isFiller(word) && !isShared(word));
  const ownStart = Math.max(
    0,
    words.findIndex(word => !isShared(word)),
  );
  const entries: Entry[] = [
    [keyOf([headOf(kind)]), { type: 'head', weight: 2 }],
  ];
  for (let start = 0; start < words.length; start++) {
    for (let end = start + 2; end <= words.length; end++) {
      const isWhole = start <= ownStart && end === words.length;
      if (isWhole || (start <= core && core < end))
        entries.push([
          keyOf(words.slice(start, end)),
          { type: 'name', weight: 2, isWhole },
        ]);
    }
  }
  return entries;
}

/** Proper names in its description, such as a product's. */
function topicPhrases({ description, kind }: ApiTerms): Entry[] {
  const own = nameOf(kind);
  return [
    ...description.matchAll(/(?<=[a-z,] |^An? )[A-Z]\w+(?: [A-Z]\w+){1,3}/g),
  ]
    .map(([name]) => name.toLowerCase().split(' '))
    .filter(words => !isEveryday(keyOf(words)))
    .filter(words => words.some(word => !own.includes(word)))
    .map(words => [keyOf(words), { type: 'topic', weight: 1 }]);
}

function fieldTerms(path: string): { phrases: Entry[]; identifiers: Entry[] } {
  const steps = path.split('.');
  const name = steps[steps.length - 1];
  const words = wordsOf(name);
  const isDeep = steps.length > MAX_DEPTH;
  const isTop = steps.length === 2;
  const isPlain =
    words.length === 1 || isEveryday(keyOf(words)) || EVERYDAY_FIELD.test(name);
  const field = (key: string, weight: number): Entry => [
    key,
    { type: 'field', weight },
  ];
  const identifiers = isTop
    ? [field(path, isEveryday(keyOf(words)) ? 1 : 4 + Number(!isPlain))]
    : [
        field(path, 5),
        field(steps.slice(-2).join('.'), isPlain || isDeep ? 1 : 4),
      ];
  return isPlain
    ? { phrases: [], identifiers }
    : {
        phrases: [
          [keyOf(words), { type: 'fieldWords', weight: isTop ? 2 : 1 }],
        ],
        identifiers: [...identifiers, field(name, isDeep ? 1 : 4)],
      };
}

/** A composed kind, and the fields that are named after it, such as `subnetGroupRef`. */
function composedTerms(kind: string): Entry[] {
  if (wordsOf(kind).length === 1)
    return [[kind, { type: 'composed', weight: 0 }]];
  const field = kind[0].toLowerCase() + kind.slice(1);
  return [
    [kind, { type: 'composed', weight: 5 }],
    ...['', 'Ref', 'Refs', 'Selector', 'Name'].map((end): Entry => [
      field + end,
      { type: 'composedField', weight: 4 },
    ]),
  ];
}

/** Keeps the terms that only one API has. An API's name wins over another API's field with the same words. */
function* distinctive(
  byKey: Map<string, Term[]>,
): Generator<void, Map<string, Term>> {
  const terms = new Map<string, Term>();
  for (const [key, all] of byKey) {
    const names = all.filter(({ type }) => type === 'name');
    const whole = names.filter(({ isWhole }) => isWhole);
    const rivals = [whole, names].find(list => list.length > 0) ?? all;
    if (rivals.every(({ api }) => api === rivals[0].api))
      terms.set(key, rivals[0]);
    yield;
  }
  return terms;
}

export function* vocabularyOf(apis: ApiTerms[]): Generator<void, Vocabulary> {
  const kinds = new Set(apis.flatMap(api => [api.kind, api.compositeKind]));
  const uses = Map.groupBy(
    unique(apis.map(({ kind }) => kind)).flatMap(kind => unique(nameOf(kind))),
    word => word,
  );
  const isShared = (word: string) => (uses.get(word)?.length ?? 0) > 1;

  const phrases = new Map<string, Term[]>();
  const identifiers = new Map<string, Term[]>();
  for (const api of apis) {
    const fields = api.fields.map(fieldTerms);
    const add = (byKey: Map<string, Term[]>, entries: Entry[]) => {
      for (const [key, term] of entries) {
        const terms = byKey.get(key) ?? [];
        terms.push({ ...term, api: api.id });
        byKey.set(key, terms);
      }
    };
    const composed = api.composes
      .filter(kind => !kinds.has(kind) && !isEveryday(keyOf(wordsOf(kind))))
      .flatMap(composedTerms);
    add(phrases, [
      ...namePhrases(api.kind, isShared),
      ...topicPhrases(api),
      ...fields.flatMap(field => field.phrases),
    ]);
    add(identifiers, [
      ...fields.flatMap(field => field.identifiers),
      ...composed,
    ]);
    yield;
  }
  return {
    phrases: yield* distinctive(phrases),
    identifiers: yield* distinctive(identifiers),
  };
}
