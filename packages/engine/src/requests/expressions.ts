// Static analysis of a CEL expression, without a request.
import type { ASTNode } from '@marcbachmann/cel-js';
import { pathComparedWithOld, selectedPath } from '../util/cel/paths';

/** Assumes that a field is set to `value` or, if `value` is absent, to any non-empty value. */
export interface Assumption {
  path: string[];
  value?: string | number | boolean;
  /** The field had a different non-empty value in `oldSelf`. */
  isChanged?: boolean;
}

type Truth = boolean | undefined;

const not = (truth: Truth): Truth => (truth === undefined ? undefined : !truth);

function literalOf(node: ASTNode): unknown {
  if (node.op !== 'value') return undefined;
  return typeof node.args === 'bigint' ? Number(node.args) : node.args;
}

/** Whether an expression must be true or must be false under an assumption, whatever else the request holds. */
export function evaluateAssuming(node: ASTNode, assumption: Assumption): Truth {
  const { path, value, isChanged } = assumption;
  const pathOf = (part: ASTNode) =>
    selectedPath(part) ??
    (isChanged ? selectedPath(part, 'oldSelf') : undefined);
  const truth = (part: ASTNode) => evaluateAssuming(part, assumption);
  const isSet = (selected: string[] | undefined) =>
    selected?.every((field, index) => field === path[index]) ? true : undefined;
  const isTheField = (part: ASTNode | undefined) =>
    part !== undefined &&
    isSet(pathOf(part)) &&
    pathOf(part)?.length === path.length;
  const isItsSize = (part: ASTNode) =>
    (part.op === 'call' &&
      part.args[0] === 'size' &&
      isTheField(part.args[1][0])) ||
    (part.op === 'rcall' &&
      part.args[0] === 'size' &&
      isTheField(part.args[1]));

  function equals(left: ASTNode, right: ASTNode): Truth {
    if (isChanged && isSet(pathComparedWithOld([left, right]))) return false;
    const literal = literalOf(right);
    if (literal === undefined)
      return literalOf(left) === undefined ? undefined : equals(right, left);
    if (isTheField(left) && value !== undefined) return value === literal;
    if (
      (isTheField(left) && literal === '') ||
      (isItsSize(left) && literal === 0 && value !== '')
    )
      return false;
    return typeof literal === 'boolean' && truth(left) !== undefined
      ? truth(left) === literal
      : undefined;
  }

  function any(truths: Truth[]): Truth {
    if (truths.includes(true)) return true;
    return truths.includes(undefined) ? undefined : false;
  }

  switch (node.op) {
    case 'value':
      return typeof node.args === 'boolean' ? node.args : undefined;
    case '!_':
      return not(truth(node.args));
    case '||':
      return any(node.args.map(truth));
    case '&&':
      return not(any(node.args.map(part => not(truth(part)))));
    case '?:': {
      const [test, yes, no] = node.args.map(truth);
      if (test === undefined) return yes === no ? yes : undefined;
      return test ? yes : no;
    }
    case '==':
      return equals(...node.args);
    case '!=':
      return not(equals(...node.args));
    case 'in':
      return node.args[1].op === 'list'
        ? any(node.args[1].args.map(item => equals(node.args[0], item)))
        : undefined;
    case 'call':
      return node.args[0] === 'has'
        ? isSet(pathOf(node.args[1][0]))
        : undefined;
    case 'rcall':
      return node.args[0] === 'hasValue'
        ? isSet(pathOf(node.args[1]))
        : undefined;
    default:
      return typeof value === 'boolean' && isTheField(node) ? value : undefined;
  }
}
