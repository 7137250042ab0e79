import type { ASTNode } from '@marcbachmann/cel-js';
import { parseExpression } from './compile';
import { isMapping } from '../json/values';

/** The fields that `self.a.b` selects, if that is what the node is. */
export function selectedPath(
  node: ASTNode,
  variable = 'self',
): string[] | undefined {
  if (node.op === 'id') return node.args === variable ? [] : undefined;
  if (node.op === 'rcall' && node.args[0] === 'value')
    return selectedPath(node.args[1], variable);
  if (node.op !== '.' && node.op !== '.?') return undefined;
  const parent = selectedPath(node.args[0], variable);
  return parent && [...parent, node.args[1]];
}

/** The fields that both operands select, if one starts from `self` and the other from `oldSelf`. */
export function pathComparedWithOld(operands: ASTNode[]): string[] | undefined {
  const [now, before] = ['self', 'oldSelf'].map(variable =>
    operands.map(node => selectedPath(node, variable)).find(Boolean),
  );
  return now && before && now.join() === before.join() ? now : undefined;
}

/** The outermost nodes in a syntax tree, or in a node's arguments. */
export function nodesAtTopOf(part: unknown): ASTNode[] {
  if (Array.isArray(part)) return part.flatMap(nodesAtTopOf);
  return isMapping(part) && 'op' in part ? [part as unknown as ASTNode] : [];
}

/** Every field of `self` that an expression names, in order. */
export function pathsIn(expression: string): string[][] {
  const collect = (part: unknown): string[][] =>
    nodesAtTopOf(part).flatMap(node => {
      const path = selectedPath(node);
      return path ? [path] : collect(node.args);
    });
  return collect(parseExpression(expression));
}
