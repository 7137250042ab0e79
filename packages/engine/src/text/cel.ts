import { Environment } from '@marcbachmann/cel-js';
import { errorMessage, isMapping } from './values';

const environment = new Environment({
  enableOptionalTypes: true,
  homogeneousAggregateLiterals: false,
  limits: { maxAstNodes: 2000 },
}).registerVariable('self', 'dyn');

const firstLine = (error: unknown) => errorMessage(error).split('\n')[0];

/** Why an expression cannot be a `when` rule, if it cannot. */
export function checkCondition(expression: string): string | undefined {
  const { valid, type, error } = environment.check(expression);
  if (!valid) return firstLine(error);
  return type === 'bool' || type === 'dyn'
    ? undefined
    : `It gives a ${type}, not true or false`;
}

/** JSON has one kind of number, and CEL has two. */
function toCel(value: unknown): unknown {
  if (typeof value === 'number')
    return Number.isSafeInteger(value) ? BigInt(value) : value;
  if (Array.isArray(value)) return value.map(toCel);
  if (!isMapping(value)) return value;
  // To Kubernetes, a null field is an absent one.
  const present = Object.entries(value).filter(
    ([, item]) => item !== null && item !== undefined,
  );
  return new Map(present.map(([key, item]) => [key, toCel(item)]));
}

/** Compiles a `when` rule. An absent field makes it false; any other fault, undefined. */
export function compileCondition(
  expression: string,
): (self: unknown) => boolean | undefined {
  const evaluate = environment.parse(expression);
  return self => {
    try {
      const result: unknown = evaluate({ self: toCel(self) });
      return typeof result === 'boolean' ? result : undefined;
    } catch (error) {
      return /^No such key/i.test(firstLine(error)) ? false : undefined;
    }
  };
}
