import type {
  Instance,
  InstanceNode,
} from 'backstage-plugin-api-readiness-common/internal';
import { errorTextOf } from '../ecosystems/health/messages';
import type { ApiDefinition } from '../model/definitions';
import { objectKey } from '../model/EstateView';
import type { Observed, Resource } from '../model/observation';
import { hashOf } from '../model/ValueHashes';
import { asMapping, at, isMapping, type Mapping } from '../util/json/values';
import { errorPattern } from '../util/strings/errorPattern';
import {
  CANNOT_OBSERVE,
  causeInMessage,
  ownNamesOf,
} from './causes/causeOfNode';
import type { Cause } from './causes/moduleCauses';
import { isProof } from './InstanceSet';

/** Quoted text, whole words, and then ever smaller parts of words: `ns/web:1.2`, `web:1.2`, `postgis.control`, `postgis`. */
const QUOTABLE = [
  /(?<=["'`])[^"'`\n]+(?=["'`])/g,
  /\w(?:[^\s"'`,;()[\]{}\\]*\w)?/g,
  /\w(?:[\w.-]*\w)?/g,
  /\w[\w-]*/g,
];
const HTTP_ERROR = /^[45]\d\d$/;
const FIELD_PATH = /\bspec(?:\.\w+)+/g;
/** From this many requests that are refused alike, the fault is more likely the platform's. */
const MIN_ALIKE = 3;

export interface Judged {
  root: Resource;
  instance: Instance;
}

export interface MistakeContext {
  /** Every instance of the API. */
  all(): Iterable<Judged>;
  hasProofSince(time: string): boolean;
  /** A healthy instance runs what a new request would get. */
  isProven: boolean;
  definition: ApiDefinition | undefined;
  causes: readonly Cause[];
}

interface Quote {
  hash: number;
  /** Empty if the error only names the field. */
  text: string;
  field: string;
  /** The error's pattern, without this value. */
  pattern: string;
}

interface Examined extends Judged {
  node: InstanceNode;
  error: string;
  pattern: string;
  /** The request's values that its error quotes. */
  quotes: Quote[];
  /** The hashes of the error's other words. */
  others: number[];
  /** Its message names a cause that is not the requester's. */
  isExcused: boolean;
}

/** The part of a path that the schema declares. The rest are the keys of a map, which are the tenant's own text. */
function declaredField(
  schema: Mapping | undefined,
  path: string,
): { field: string; schema: Mapping } {
  const itemsOf = (own: Mapping): Mapping =>
    own.items ? itemsOf(asMapping(own.items)) : own;
  const keys = path.split('.');
  let declared = {
    field: 'spec',
    schema: asMapping(at(schema, 'properties', 'spec')),
  };
  for (const key of keys.slice(1)) {
    const own = at(itemsOf(declared.schema), 'properties', key);
    if (!isMapping(own)) break;
    declared = {
      field: `${declared.field}.${key}`,
      schema: { ...itemsOf(own), default: own.default },
    };
  }
  return declared;
}

function examine(
  { root, instance }: Judged,
  { definition, causes }: MistakeContext,
): Examined {
  const node = instance.nodes[instance.cause ?? 0];
  const error = errorTextOf(node) ?? '';
  const cause = causeInMessage(instance, node, error, causes);
  const isExcused =
    cause?.actor === 'platform' ||
    cause?.actor === 'vendor' ||
    cause?.id === 'network' ||
    CANNOT_OBSERVE.test(error);
  // Such a cause is the requester's only if it is about the value, as a ProviderConfig that the request names.
  const subjects = isExcused && (cause?.key.match(QUOTABLE[2]) ?? []);
  const everywhere = [...ownNamesOf(instance, node), node.kind.toLowerCase()];
  const quotes: Quote[] = [];
  const patternWithout = (text: string) =>
    errorPattern(
      text ? error.replaceAll(text, '') : error,
      ownNamesOf(instance, node),
    );
  function addQuote(hash: number, text: string, path: string): void {
    const { field, schema } = declaredField(definition?.schema, path);
    // A default or a member of an enum is the owner's choice, and has to work.
    if (
      !schema.enum &&
      ![schema.default ?? []].flat().map(String).includes(text)
    )
      quotes.push({ hash, text, field, pattern: patternWithout(text) });
  }
  const others: number[] = [];
  for (const text of new Set(
    QUOTABLE.flatMap(pattern => error.match(pattern) ?? []),
  )) {
    const hash = hashOf(text);
    const field = root.values?.fieldWith(hash);
    if (!field) others.push(hash);
    else if (
      !everywhere.includes(text) &&
      !HTTP_ERROR.test(text) &&
      (!subjects || subjects.some(subject => subject === text))
    )
      addQuote(hash, text, field);
  }
  // A template or an expression often names the field that it fails on, and not its value.
  const named =
    (!isExcused && node.role === 'composite' && error.match(FIELD_PATH)) || [];
  for (const field of named) {
    const hash = root.values?.hashAt(field);
    if (hash !== undefined) addQuote(hash, '', field);
  }
  return {
    root,
    instance,
    node,
    error,
    pattern: patternWithout(''),
    quotes,
    others,
    isExcused,
  };
}

const examined = new WeakMap<Instance, Examined>();

/** The hashes of the quoted values that no healthy request has, and that no other request's error has by chance. */
function suspectValues(
  failing: Examined[],
  { all }: MistakeContext,
): Set<number> {
  const suspects = new Set(
    failing.flatMap(({ quotes }) => quotes.map(({ hash }) => hash)),
  );
  if (suspects.size === 0) return suspects;
  for (const { others } of failing)
    for (const hash of others) suspects.delete(hash);
  for (const { root, instance } of all())
    if (suspects.size > 0 && isProof(instance))
      root.values?.removeFrom(suspects);
  return suspects;
}

/** What the structure shows without any value. */
function mistakeInStructure(
  { node, error, isExcused, instance }: Examined,
  { definition, isProven }: MistakeContext,
): Instance['mistake'] {
  const awaited =
    node.depth === 0 &&
    node.state === 'not-ready' &&
    definition?.requestRefs?.find(({ id }) => error.includes(`"${id}"`));
  if (awaited && isProven)
    return {
      reference: awaited.id,
      ...(awaited.field && { field: awaited.field }),
    };
  if (instance.hasSelector && !instance.composition && node.state === 'error')
    return { field: 'compositionSelector' };
  // No Composition stands between the request and the controller that refuses it.
  return node.depth === 0 && node.isTerminal && !isExcused ? {} : undefined;
}

/** Finds the failing instances of one API whose own request causes their error. */
export function findMistakes(
  failing: Judged[],
  context: MistakeContext,
): Map<Instance, Instance['mistake']> {
  const all = failing.map(judged => {
    const one = examined.get(judged.instance) ?? examine(judged, context);
    examined.set(judged.instance, one);
    return one;
  });
  const suspects = suspectValues(all, context);
  const found = all.flatMap(one => {
    // Only a healthy instance shows that the template works with other values.
    const quote = one.quotes.find(
      ({ hash, text }) => suspects.has(hash) && (text || context.isProven),
    );
    const field = quote?.field ?? one.root.mistakenField;
    const structural = mistakeInStructure(one, context);
    const mistake = field ? { ...structural, field } : structural;
    return mistake ? { ...one, quote, mistake } : [];
  });
  const alike = Map.groupBy(
    found,
    ({ quote, pattern }) => quote?.pattern ?? pattern,
  );
  // Every error about a bucket quotes its name, and no two requests have the same.
  const isWidespread = (group: typeof found) => {
    const isOneValue = group.every(
      ({ quote }) => quote?.hash === group[0].quote?.hash,
    );
    const least = isOneValue && !context.isProven ? 2 : MIN_ALIKE;
    const since = group
      .map(({ instance }) => instance.createdAt ?? '')
      .sort()
      .at(-least);
    return (
      since !== undefined && !(context.isProven && context.hasProofSince(since))
    );
  };
  return new Map(
    [...alike.values()]
      .filter(group => !isWidespread(group))
      .flat()
      .map(({ instance, mistake }) => [instance, mistake]),
  );
}

/** An observation's items for a snapshot: without the hashes of values, and with the fields that those showed to be at fault. */
export function withMistakes(
  items: Observed[],
  instances: Instance[],
): Observed[] {
  const fields = new Map(
    instances.flatMap(({ mistake, nodes: [root] }) =>
      mistake?.field ? [[objectKey(root), mistake.field]] : [],
    ),
  );
  return items.map(item =>
    item.type === 'resource' && item.values
      ? {
          ...item,
          values: undefined,
          mistakenField: fields.get(objectKey(item)),
        }
      : item,
  );
}
