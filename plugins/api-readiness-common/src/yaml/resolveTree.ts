import { isAlias, isCollection, isNode, isPair, isScalar } from 'yaml';
import type { Node } from 'yaml';
import { MAX_DEPTH, TOO_DEEP, TOO_EXPANDED, weightOf } from './limits';

export class YamlFault extends Error {
  constructor(
    message: string,
    readonly offset: number,
    readonly isLimit = false,
  ) {
    super(message);
  }
}

interface Measured {
  node: unknown;
  weight: number;
  height: number;
}

/**
 * Replaces each alias with its value, and checks the tree's limits. The library's own checks
 * take quadratic time, and count aliases whatever their size.
 *
 * @param expansion - The file's remaining budget for alias expansion.
 * @throws YamlFault
 */
export function resolveTree(
  root: unknown,
  expansion: { left: number },
  uniqueKeys: boolean,
): void {
  const anchors = new Map<string, Measured | undefined>();
  const fault = (node: Node, message: string, isLimit?: boolean) =>
    new YamlFault(message, node.range?.[0] ?? 0, isLimit);

  function visit(node: unknown, depth: number): Measured {
    const own = { node, weight: 1, height: 0 };
    if (!isNode(node)) return own;
    if (isAlias(node)) {
      const target = anchors.get(node.source);
      if (!target)
        throw fault(node, 'An alias must come after the value that it names');
      if (depth + target.height > MAX_DEPTH) throw fault(node, TOO_DEEP, true);
      if (target.weight > expansion.left) throw fault(node, TOO_EXPANDED, true);
      expansion.left -= target.weight;
      return target;
    }
    // An anchor is unset until its node ends, so that no value can contain itself.
    if (node.anchor) anchors.set(node.anchor, undefined);
    if (isScalar(node)) own.weight = weightOf(node.value);
    if (isCollection(node)) {
      if (depth >= MAX_DEPTH) throw fault(node, TOO_DEEP, true);
      own.height = 1;
      const add = (child: unknown) => {
        const measured = visit(child, depth + 1);
        own.weight += measured.weight;
        own.height = Math.max(own.height, measured.height + 1);
        return measured.node;
      };
      const keys = new Set<unknown>();
      const items: unknown[] = node.items;
      items.forEach((item, index) => {
        if (!isPair(item)) {
          items[index] = add(item);
          return;
        }
        item.key = add(item.key);
        item.value = add(item.value);
        if (!uniqueKeys || !isScalar(item.key)) return;
        if (keys.has(item.key.value))
          throw fault(item.key, 'Map keys must be unique');
        keys.add(item.key.value);
      });
    }
    if (node.anchor) anchors.set(node.anchor, own);
    return own;
  }

  visit(root, 0);
}
