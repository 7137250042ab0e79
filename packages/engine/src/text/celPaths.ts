import type { ASTNode } from '@marcbachmann/cel-js';
import { parseExpression } from './cel';
import { isMapping } from './values';

/** The fields that `self.a.b` selects, if that is what the node is. */
export function selectedPath(node: ASTNode): string[] | undefined {
  if (node.op === 'id') return node.args === 'self' ? [] : undefined;
  if (node.op !== '.' && node.op !== '.?') return undefined;
  const parent = selectedPath(node.args[0]);
  return parent && [...parent, node.args[1]];
}

/** Every field of `self` that an expression names, in order. */
export function pathsIn(expression: string): string[][] {
  function collect(part: unknown): string[][] {
    if (Array.isArray(part)) return part.flatMap(collect);
    if (!isMapping(part) || !('op' in part)) return [];
    const path = selectedPath(part as unknown as ASTNode);
    return path ? [path] : collect(part.args);
  }
  return collect(parseExpression(expression));
}
