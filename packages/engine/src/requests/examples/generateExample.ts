// Makes the smallest request that the schema's keywords allow, and then edits it until its rules pass too.
import type { ASTNode } from '@marcbachmann/cel-js';
import {
  formatPath,
  type PreflightReason,
} from 'backstage-plugin-api-readiness-common/internal';
import { parseExpression } from '../../util/cel/compile';
import { nodesAtTopOf, pathsIn } from '../../util/cel/paths';
import {
  asList,
  asMapping,
  asMappings,
  isMapping,
  unique,
  type Mapping,
} from '../../util/json/values';
import { celName, rulesOnCreate } from '../rules';
import {
  nodesOf,
  propertiesOf,
  type Node,
  type Path,
  type Schema,
} from '../schema';
import { smallestValue } from './values';

/** Each trial is a preflight. */
const MAX_TRIALS = 200;

function withValue(parent: unknown, [step, ...rest]: Path, value: unknown) {
  const inner = (old: unknown): unknown =>
    rest.length > 0 ? withValue(old, rest, value) : value;
  if (Array.isArray(parent))
    return parent.map((item, index) => (index === step ? inner(item) : item));
  return { ...asMapping(parent), [step]: inner(asMapping(parent)[step]) };
}

function literalsIn(part: unknown): unknown[] {
  return nodesAtTopOf(part).flatMap(({ op, args }: ASTNode) => {
    if (op !== 'value') return literalsIn(args);
    if (typeof args !== 'bigint' && typeof args !== 'number') return [args];
    return [Number(args), Number(args) + 1];
  });
}

/** Values to try for a field: its smallest, its options, and those that the rule itself names. */
function candidatesFor(schema: Schema, literals: unknown[]): unknown[] {
  const smallest = smallestValue(schema);
  const options = asList(schema.enum);
  if (options.length > 0) return options;
  if (schema.type === 'boolean') return [true, false];
  if (schema.additionalProperties)
    return [smallest, smallestValue({ ...schema, minProperties: 1 })];
  const named = literals.filter(literal => typeof literal === typeof smallest);
  const longer = named.flatMap(literal =>
    typeof literal === 'string'
      ? [`${literal}example`, `example${literal}`]
      : [],
  );
  return unique([smallest, ...longer, ...named, smallestValue(schema, 1)]);
}

/** The node's value with the field that a rule calls `names` set to each candidate. Missing parents are made. */
function variantsOf(
  { value, schema }: Pick<Node, 'value' | 'schema'>,
  [first, ...rest]: string[],
  literals: unknown[],
): unknown[] {
  if (first === undefined) return candidatesFor(schema, literals);
  const [name, child] =
    propertiesOf(schema).find(([own]) => [own, celName(own)].includes(first)) ??
    [];
  if (!name || !child || !isMapping(value)) return [];
  const old = value[name] ?? child.default ?? smallestValue(child);
  return variantsOf({ value: old, schema: child }, rest, literals).map(
    variant => ({ ...value, [name]: variant }),
  );
}

function* editsOf(node: Node, conditions: string[]): Generator<unknown> {
  const { schema, path } = node;
  const rules = rulesOnCreate(schema).map(({ rule }) => String(rule));
  for (const rule of path.length > 0 ? rules : [...rules, ...conditions]) {
    const literals = literalsIn(parseExpression(rule));
    for (const names of pathsIn(rule)) yield* variantsOf(node, names, literals);
  }
  for (const key of ['oneOf', 'anyOf'])
    for (const branch of asMappings(schema[key]).slice(1))
      yield smallestValue({ ...schema, [key]: [branch] });
  yield* asList(schema.enum);
}

/** The requests that differ in one value, at or above a refused field. The innermost values come first. */
function* neighboursOf(
  request: Mapping,
  schema: Schema,
  refusals: PreflightReason[],
  conditions: string[],
): Generator<Mapping> {
  for (const node of nodesOf(request, schema).reverse()) {
    const prefix = formatPath(node.path);
    if (!refusals.some(({ path = '' }) => path.startsWith(prefix))) continue;
    for (const value of editsOf(node, conditions))
      yield asMapping(
        node.path.length > 0 ? withValue(request, node.path, value) : value,
      );
  }
}

interface Generation {
  apiVersion: string;
  kind: string;
  namespaced: boolean;
  schema: Schema;
  /** The `when` of each blocking defect. */
  conditions: string[];
  refusalsOf(request: Mapping): PreflightReason[];
}

const keyOf = ({ path, message }: PreflightReason) => `${path} ${message}`;

/** The best request that was found. It may still be refused. */
export function generateExample({
  apiVersion,
  kind,
  namespaced,
  schema,
  conditions,
  refusalsOf,
}: Generation): Mapping {
  const { metadata, spec } = asMapping(schema.properties);
  const name = smallestValue({
    ...asMapping(asMapping(asMapping(metadata).properties).name),
    type: 'string',
  });
  const required = [...asList(schema.required), ...(spec ? ['spec'] : [])];
  const identity = {
    apiVersion,
    kind,
    metadata: { name, ...(namespaced && { namespace: 'default' }) },
  };
  const judged = (request: Mapping) => ({
    request,
    refusals: refusalsOf(request),
  });

  let best = judged({
    ...asMapping(smallestValue({ ...schema, required })),
    ...identity,
  });
  const tried = new Set([JSON.stringify(best.request)]);
  const seen = new Set([best.refusals.map(keyOf).join()]);
  // An edit that mends one rule may break another, so an equally good request is followed up too.
  const queue = [best];
  for (let from = queue.shift(); from?.refusals.length; from = queue.shift())
    for (const request of neighboursOf(
      from.request,
      schema,
      from.refusals,
      conditions,
    )) {
      if (tried.size >= MAX_TRIALS) return best.request;
      const text = JSON.stringify(request);
      if (tried.has(text)) continue;
      tried.add(text);
      const next = judged({ ...identity, ...request });
      if (next.refusals.length < best.refusals.length) {
        best = next;
        queue.unshift(next);
        break;
      }
      const outcome = next.refusals.map(keyOf).join();
      if (!seen.has(outcome)) queue.push(next);
      seen.add(outcome);
    }
  return best.request;
}
