import { createContext, Script } from 'node:vm';
import { Environment, Optional, type ASTNode } from '@marcbachmann/cel-js';
import { re2 } from '../regex/patterns';
import { isNearMiss } from '../strings/phrases';
import { asMapping, at, errorMessage, isMapping } from '../json/values';

/** How many steps of loops and matching one request may cost, over all its rules. */
const COST_LIMIT = 1_000_000;

export interface Budget {
  left: number;
}

export const newBudget = (): Budget => ({ left: COST_LIMIT });

// Evaluation is synchronous, so the functions below can share the caller's budget through this.
let current = newBudget();

function charge<T>(cost: number, result: T): T {
  current.left -= cost;
  if (current.left < 0) throw new Error('It costs too much to evaluate');
  return result;
}

/** A loop is also charged for the size of its items. Otherwise each `map` could double them at the cost of one step. */
function costOf(item: unknown): number {
  if (Array.isArray(item)) return 1 + item.length;
  return typeof item === 'string' || item instanceof Uint8Array
    ? 1 + (item.length >> 6)
    : 1;
}

const matches = (text: string, pattern: string) =>
  re2(pattern).test(charge(1 + text.length / 10, text));

const common = new Environment({
  enableOptionalTypes: true,
  homogeneousAggregateLiterals: false,
  limits: { maxAstNodes: 2000 },
})
  .registerVariable('self', 'dyn')
  .registerFunction('list.charged(): list', (list: unknown[]) =>
    charge(
      list.reduce<number>((sum, item) => sum + costOf(item), 0),
      list,
    ),
  )
  .registerFunction('map.charged(): map', (map: object) =>
    charge(map instanceof Map ? map.size : Object.keys(map).length, map),
  )
  .registerFunction('string.re2Matches(string): bool', matches)
  .registerFunction('matches(string, string): bool', matches)
  .registerFunction('string.asciiLower(): string', (text: string) =>
    text.replace(/[A-Z]+/g, part => part.toLowerCase()),
  )
  .registerFunction('string.asciiUpper(): string', (text: string) =>
    text.replace(/[a-z]+/g, part => part.toUpperCase()),
  );

const environment = common.clone().registerVariable('oldSelf', 'optional<dyn>');
/** For a rule that runs only where there is an old value. */
const transitionEnvironment = common.clone().registerVariable('oldSelf', 'dyn');

/** For a rule whose variables are an object's top-level fields, whatever those are. */
const fieldEnvironment = environment.clone({ unlistedVariablesAreDyn: true });

const STRING_OR_CALL =
  /\b[rR](?:"""[^]*?"""|'''[^]*?'''|"[^"]*"|'[^']*')|"""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\/\/.*|\.\s*(\w+)\s*\(/g;
const LOOPS = ['all', 'exists', 'exists_one', 'map', 'filter'];
const OUR_VERSIONS = new Map([
  ['matches', 're2Matches'],
  ['lowerAscii', 'asciiLower'],
  ['upperAscii', 'asciiUpper'],
  // Kubernetes has no `cel.bind`, and with it a value can double without a loop.
  ['bind', 'unsupportedBind'],
]);

/**
 * The library has no cost limit, matches with a backtracking engine and changes the case of all
 * letters, and none of that can be overridden. So those calls are pointed at our own functions.
 */
function instrument(expression: string): string {
  return expression.replace(STRING_OR_CALL, (text, name?: string) => {
    if (!name) return text;
    return LOOPS.includes(name)
      ? `.charged().${name}(`
      : `.${OUR_VERSIONS.get(name) ?? name}(`;
  });
}

const UNTIMED_STEPS = 200;
const MAX_MILLISECONDS = 1000;
const watch = { script: new Script('work()'), context: createContext() };

/** An operator such as `in` cannot be charged for, so a loop around one gets a time limit instead. */
function withinTime(work: () => unknown): unknown {
  watch.context.work = work;
  try {
    return watch.script.runInContext(watch.context, {
      timeout: MAX_MILLISECONDS,
    });
  } catch (error) {
    if (at(error, 'code') !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    return charge(Infinity, undefined);
  } finally {
    watch.context.work = undefined;
  }
}

/** Setting a timeout costs more than a short loop does, so a loop is first tried without one. */
function runLoop(work: () => unknown): unknown {
  const budget = current;
  const trial = { left: UNTIMED_STEPS };
  current = trial;
  try {
    const value = work();
    if (trial.left >= 0) return value;
  } catch (error) {
    if (trial.left >= 0) throw error;
  } finally {
    current = budget;
    if (trial.left >= 0) budget.left -= UNTIMED_STEPS - trial.left;
  }
  return withinTime(work);
}

const firstLine = (error: unknown) => errorMessage(error).split('\n')[0];

/** Why an expression is not a valid `when` rule. Undefined if it is valid. */
export function checkCondition(
  expression: string,
  within = environment,
): string | undefined {
  const { valid, type, error } = within.check(instrument(expression));
  if (!valid) return firstLine(error);
  return type === 'bool' || type === 'dyn'
    ? undefined
    : `It returns a ${type}, not true or false`;
}

const USUAL_FIELDS = ['status', 'spec', 'metadata'];

/** Why an expression is not a valid health rule. Field names are checked, because a misspelt field is silently absent. */
export function checkFieldCondition(expression: string): string | undefined {
  const names =
    expression
      .replace(STRING_OR_CALL, '.')
      .match(/(?<![\w.?])[A-Za-z]\w*(?=\.)/g) ?? [];
  for (const name of names) {
    if (name === 'self')
      return 'It has no "self". Start with a field, such as "status"';
    const meant = USUAL_FIELDS.find(
      field => name !== field && isNearMiss(name, field),
    );
    if (meant && !new RegExp(`\\(\\s*${name}\\s*,`).test(expression))
      return `An object has no "${name}". Write "${meant}"`;
  }
  return checkCondition(expression, fieldEnvironment);
}

/** The syntax tree of an expression. Undefined if it does not parse. */
export function parseExpression(expression: string): ASTNode | undefined {
  try {
    return environment.parse(expression).ast;
  } catch {
    return undefined;
  }
}

/** JSON has one kind of number, and CEL has two. */
export function toCel(value: unknown): unknown {
  if (typeof value === 'number')
    return Number.isSafeInteger(value) ? BigInt(value) : value;
  if (Array.isArray(value)) return value.map(toCel);
  if (!isMapping(value)) return value;
  // Kubernetes treats a null field as absent.
  const present = Object.entries(value).filter(
    ([, item]) => item !== null && item !== undefined,
  );
  return new Map(present.map(([key, item]) => [key, toCel(item)]));
}

/** `absent`: it read a field or an item that is not there. `unsupported`: it could not be evaluated here. */
export type Evaluation =
  { value: unknown } | { fault: 'absent' | 'unsupported'; why: string };

/** Compiles an expression over `self`, as it is evaluated when an object is created. */
export function compileExpression(
  expression: string,
  within = environment,
  variablesOf = (self: unknown): object => ({ self, oldSelf: Optional.none() }),
): (self: unknown, budget?: Budget) => Evaluation {
  let program: ((variables: object) => unknown) | undefined;
  const instrumented = instrument(expression);
  const hasLoop = instrumented.includes('.charged()');
  return (self, budget = newBudget()) => {
    current = budget;
    try {
      if (hasLoop) charge(0, undefined);
      const run = (program ??= within.parse(instrumented));
      const work = () => run(variablesOf(self));
      // `||` and `&&` swallow errors, so the budget is checked again.
      return { value: charge(1, hasLoop ? runLoop(work) : work()) };
    } catch (error) {
      const isAbsent =
        (['no_such_key', 'index_out_of_bounds'].includes(
          String(at(error, 'code')),
        ) ||
          (within === fieldEnvironment &&
            at(error, 'code') === 'unknown_variable')) &&
        budget.left >= 0;
      return {
        fault: isAbsent ? 'absent' : 'unsupported',
        why: firstLine(error),
      };
    }
  };
}

/** What a schema's rule sees. There is no `oldSelf` on create, or for a part that is new. */
export interface RuleVariables {
  self: unknown;
  oldSelf?: unknown;
}

/** Compiles a schema's rule, or its message. */
export function compileRuleExpression(
  expression: string,
  isOldSelfOptional: boolean,
): (variables: RuleVariables, budget: Budget) => Evaluation {
  if (!isOldSelfOptional)
    return compileExpression(expression, transitionEnvironment, asMapping);
  return compileExpression(expression, environment, variables => {
    const { self, oldSelf } = asMapping(variables);
    return {
      self,
      oldSelf: oldSelf === undefined ? Optional.none() : Optional.of(oldSelf),
    };
  });
}

/** An absent field makes a condition false. Any other error makes it undefined. */
function truthOf(outcome: Evaluation): boolean | undefined {
  if ('fault' in outcome) return outcome.fault === 'absent' ? false : undefined;
  return typeof outcome.value === 'boolean' ? outcome.value : undefined;
}

/** Compiles a `when` rule. */
export function compileCondition(
  expression: string,
): (self: unknown) => boolean | undefined {
  const evaluate = compileExpression(expression);
  return self => truthOf(evaluate(toCel(self)));
}

/** Compiles a condition over an object's top-level fields. */
export function compileFieldCondition(
  expression: string,
): (object: object) => boolean | undefined {
  const evaluate = compileExpression(expression, fieldEnvironment, object => ({
    // So that `has(status.x)` works on an object that has no status yet.
    status: new Map(),
    ...Object.fromEntries(
      Object.entries(asMapping(object))
        .filter(
          ([field, value]) => value !== null && expression.includes(field),
        )
        .map(([field, value]) => [field, toCel(value)]),
    ),
  }));
  return object => truthOf(evaluate(object));
}
