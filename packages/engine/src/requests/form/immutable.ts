import type { ASTNode } from '@marcbachmann/cel-js';
import type { FormField } from 'backstage-plugin-api-readiness-common/internal';
import { parseExpression } from '../../util/cel/compile';
import { asMapping, asMappings } from '../../util/json/values';
import { evaluateAssuming } from '../expressions';
import { celName, usesOldSelf } from '../rules';
import { fieldSchema, type Schema } from '../schema';

/** A transition rule (one that uses `oldSelf`), and the path from its `self` to a field. */
interface Transition {
  expression: ASTNode;
  path: string[];
}

function transitionsOf(schema: Schema): Transition[] {
  return asMappings(schema['x-kubernetes-validations'])
    .filter(usesOldSelf)
    .flatMap(({ rule }) => parseExpression(String(rule)) ?? [])
    .map(expression => ({ expression, path: [] }));
}

/**
 * Marks as immutable each field that a transition rule forbids changing. Fields within list or map items are not
 * marked, because a new item may have any value.
 */
export function withImmutable(
  field: FormField,
  schema: Schema,
  inherited: Transition[] = [],
): FormField {
  const transitions = [...inherited, ...transitionsOf(schema)];
  const isImmutable = transitions.some(
    ({ expression, path }) =>
      evaluateAssuming(expression, { path, isChanged: true }) === false,
  );
  const fields = field.fields?.map(child =>
    withImmutable(
      child,
      asMapping(fieldSchema(schema, child.name)),
      transitions.map(({ expression, path }) => ({
        expression,
        path: [...path, celName(child.name)],
      })),
    ),
  );
  return {
    ...field,
    ...(isImmutable && { immutable: true }),
    ...(fields && { fields }),
  };
}
