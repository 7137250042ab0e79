// Detects cases where our CEL library would silently give a different result than Kubernetes.
import { isDeepStrictEqual } from 'node:util';
import type { ASTNode } from '@marcbachmann/cel-js';
import { parseExpression } from '../util/cel/compile';
import {
  nodesAtTopOf,
  pathComparedWithOld,
  selectedPath,
} from '../util/cel/paths';
import { fingerprint } from '../util/json/fingerprint';
import { asMapping, isMapping } from '../util/json/values';
import { checkUniqueness } from './extensions';
import { FORMATS } from './formats';
import { nodesOf, type Node } from './schema';

const BY_POSITION = ['indexOf', 'lastIndexOf', 'substring'];

function operationsIn(part: unknown): ASTNode[] {
  return nodesAtTopOf(part).flatMap(node => [node, ...operationsIn(node.args)]);
}

/** To Kubernetes, two sets or keyed lists are equal in any order. */
const isUnordered = ({ value, schema }: Node) =>
  Array.isArray(value) &&
  value.length > 1 &&
  ['set', 'map'].includes(String(schema['x-kubernetes-list-type']));

/** Kubernetes counts code points, while JavaScript counts a character above U+FFFF as two. */
const hasWideCharacter = ({ value }: Node) =>
  typeof value === 'string' && /[\u{10000}-\u{10ffff}]/u.test(value);

function select(path: string[], { value, schema }: Node): Node {
  return path.reduce<Node>(
    (parent, field) => ({
      value: asMapping(parent.value)[field],
      schema: asMapping(asMapping(parent.schema.properties)[field]),
      path: [],
    }),
    { value, schema, path: [] },
  );
}

const isAnywhereIn = ({ value, schema }: Node, test: (node: Node) => boolean) =>
  nodesOf(value, schema).some(test);

/** A value's fingerprint, whatever the order of its lists. */
function withoutOrder(value: unknown): string {
  if (Array.isArray(value)) return fingerprint(value.map(withoutOrder).sort());
  return fingerprint(
    isMapping(value)
      ? Object.entries(value)
          .map(([key, item]) => [key, withoutOrder(item)])
          .sort()
      : value,
  );
}

/** An operand other than a field of `self` or `oldSelf` is assumed not to come from the request. */
function dependsOnOrder(operands: ASTNode[], now: Node, before: Node): boolean {
  const selected = operands.flatMap(operand =>
    Object.entries({ self: now, oldSelf: before }).flatMap(([name, node]) => {
      const path = selectedPath(operand, name);
      return path ? [select(path, node)] : [];
    }),
  );
  if (!selected.some(node => isAnywhereIn(node, isUnordered))) return false;
  if (!pathComparedWithOld(operands)) return true;
  const [a, b] = selected.map(node => node.value);
  return !isDeepStrictEqual(a, b) && withoutOrder(a) === withoutOrder(b);
}

function isMistyped({ value, schema }: Node): boolean {
  if (value === undefined) return false;
  if (value === null) return !schema.nullable && schema.type !== undefined;
  if (schema['x-kubernetes-int-or-string'])
    return typeof value !== 'string' && !Number.isInteger(value);
  if (schema.type === 'integer') return !Number.isInteger(value);
  if (typeof value === 'string' && schema.type === 'string')
    return Object.entries(FORMATS).some(
      ([format, isValid]) => format === schema.format && !isValid(value),
    );
  const type = Array.isArray(value) ? 'array' : typeof value;
  return schema.type !== undefined && schema.type !== type;
}

/**
 * With ratcheting, rules can see values that break the schema. An API server's CEL fails on those in ways that
 * ours does not reproduce.
 */
export function holdsMalformed(node: Node, old: unknown): boolean {
  return [node, { ...node, value: old }].some(side =>
    isAnywhereIn(
      side,
      part => isMistyped(part) || checkUniqueness(part).length > 0,
    ),
  );
}

/** Creates a function that says why a rule's answer for a value cannot be trusted, if it cannot. */
export function compileDeviation(
  rule: string,
): (node: Node, old: unknown) => string | undefined {
  const operations = operationsIn(parseExpression(rule));
  const comparisons = operations.flatMap(node =>
    node.op === '==' || node.op === '!=' ? [node.args] : [],
  );
  const countsPositions = operations.some(
    node => node.op === 'rcall' && BY_POSITION.includes(node.args[0]),
  );
  const readsStatus = operations.some(node =>
    ['self', 'oldSelf'].some(
      name => selectedPath(node, name)?.[0] === 'status',
    ),
  );
  return (node, old) => {
    const before = { ...node, value: old };
    if (readsStatus && old !== undefined && node.path.length === 0)
      return "It reads the instance's status, which is not in Git";
    if (comparisons.some(operands => dependsOnOrder(operands, node, before)))
      return 'It compares unordered lists';
    if (
      countsPositions &&
      [node, before].some(side => isAnywhereIn(side, hasWideCharacter))
    )
      return 'It counts positions in text that has emoji or other characters above U+FFFF';
    return undefined;
  };
}
