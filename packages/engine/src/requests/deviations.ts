// Where the CEL library would give another answer than Kubernetes, without failing.
import type { ASTNode } from '@marcbachmann/cel-js';
import { parseExpression } from '../cel/compile';
import { nodesAtTopOf, selectedPath } from '../cel/paths';
import { asMapping } from '../json/values';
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

/** Kubernetes counts characters, and JavaScript counts these as two. */
const hasWideCharacter = ({ value }: Node) =>
  typeof value === 'string' && /[\u{10000}-\u{10ffff}]/u.test(value);

/** What `self.a.b` selects, and all within it. Any other operand is assumed not to come from the request. */
function nodesSelected(operand: ASTNode, { value, schema }: Node): Node[] {
  const path = selectedPath(operand);
  if (!path) return [];
  const selected = path.reduce(
    (parent, field) => ({
      value: asMapping(parent.value)[field],
      schema: asMapping(asMapping(parent.schema.properties)[field]),
    }),
    { value, schema },
  );
  return nodesOf(selected.value, selected.schema);
}

/** Creates a function that says why a rule's answer for a value cannot be trusted, if it cannot. */
export function compileDeviation(
  rule: string,
): (node: Node) => string | undefined {
  const operations = operationsIn(parseExpression(rule));
  const compared = operations.flatMap(node =>
    node.op === '==' || node.op === '!=' ? node.args : [],
  );
  const countsPositions = operations.some(
    node => node.op === 'rcall' && BY_POSITION.includes(node.args[0]),
  );
  return node => {
    if (compared.some(part => nodesSelected(part, node).some(isUnordered)))
      return 'It compares lists that have no order';
    if (
      countsPositions &&
      nodesOf(node.value, node.schema).some(hasWideCharacter)
    )
      return 'It counts positions in text with emoji or the like';
    return undefined;
  };
}
