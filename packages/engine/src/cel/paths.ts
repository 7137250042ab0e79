import type { ASTNode } from '@marcbachmann/cel-js';
import { parseExpression } from './compile';
import { isMapping } from '../json/values';

/** The fields that `self.a.b` selects, if that is what the node is. */
export function selectedPath(node: ASTNode): string[] | undefined {
  if (node.op === 'id') return node.args === 'self' ? [] : undefined;
  if (node.op !== '.' && node.op !== '.?') return undefined;
  const parent = selectedPath(node.args[0]);
  return parent && [...parent, node.args[1]];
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
