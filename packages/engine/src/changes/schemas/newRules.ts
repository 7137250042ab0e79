// Finds new CEL rules that could break a request. A rule that only concerns a new optional field cannot.
import type { ASTNode } from '@marcbachmann/cel-js';
import { evaluateAssuming } from '../../requests/expressions';
import { celName } from '../../requests/rules';
import {
  keepsUnknownFields,
  propertiesOf,
  type Schema,
} from '../../requests/schema';
import { parseExpression } from '../../util/cel/compile';
import { pathsIn, selectedPath } from '../../util/cel/paths';
import { asList, asMappings } from '../../util/json/values';

const rulesOf = (schema: Schema): string[] =>
  asMappings(schema['x-kubernetes-validations']).map(({ rule }) =>
    String(rule).trim(),
  );

const propertyOf = (schema: Schema, name: string) =>
  propertiesOf(schema).find(([key]) => celName(key) === name)?.[1];

/** A field's enum values, if the field is always set (required or defaulted). */
function choicesAt(schema: Schema, [name, ...rest]: string[]): unknown[] {
  if (name === undefined) return asList(schema.enum);
  const field = propertyOf(schema, name);
  const isSet =
    asList(schema.required).includes(name) || field?.default !== undefined;
  return field && isSet ? choicesAt(field, rest) : [];
}

const alternativesOf = (node: ASTNode): ASTNode[] =>
  node.op === '||' ? node.args.flatMap(alternativesOf) : [node];

/** Whether the node is `!has(self.x)`, where `x` is new and has no default. */
function lacksNewField(node: ASTNode, before: Schema, after: Schema): boolean {
  if (node.op !== '!_' || node.args.op !== 'call') return false;
  const [name, [argument]] = node.args.args;
  const path = name === 'has' ? selectedPath(argument) : undefined;
  if (path?.length !== 1 || keepsUnknownFields(before)) return false;
  const field = propertyOf(after, path[0]);
  return (
    field !== undefined &&
    field.default === undefined &&
    !propertyOf(before, path[0])
  );
}

function isAlreadySatisfied(
  rule: string,
  before: Schema,
  after: Schema,
): boolean {
  const node = parseExpression(rule);
  if (!node) return false;
  return (
    alternativesOf(node).some(part => lacksNewField(part, before, after)) ||
    pathsIn(rule).some(path => {
      const choices = choicesAt(before, path);
      return (
        choices.length > 0 &&
        choices.every(
          value =>
            typeof value === 'string' &&
            evaluateAssuming(node, { path, value }),
        )
      );
    })
  );
}

/** Removes whitespace outside strings, so that a reformatted rule compares as equal. */
const compact = (rule: string) =>
  rule.replace(/("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|\s+/g, '$1');

/** The rules that a field gains, and that a request which was valid might break. */
export function newRules(before: Schema, after: Schema): string[] {
  const known = rulesOf(before).map(compact);
  return rulesOf(after).filter(
    rule =>
      !known.includes(compact(rule)) &&
      !isAlreadySatisfied(rule, before, after),
  );
}
