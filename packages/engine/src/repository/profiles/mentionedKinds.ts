// The kinds that a Composition's code names, in any language. It is too loose for a verdict, and is used only to
// describe and to find an API.
import { groupOf, kindKey, type GroupKind } from '../../model/kinds';
import { isMapping, uniqueBy } from '../../util/json/values';

const MAX_KINDS = 50;

const OBJECT =
  /\bapiVersion["']? ?[:=] ?["']?([\w./-]{1,300})["']?[,;\s]{1,200}["']?kind["']? ?[:=] ?["']?([A-Z]\w{0,62})/g;

/** The groups of a function's own input. */
const FUNCTION_INPUT = /(?:^|\.)(?:fn\.crossplane\.io|kcl\.dev)$/;

function kindsIn(value: unknown): GroupKind[] {
  if (typeof value === 'string')
    return [...value.matchAll(OBJECT)].map(([, apiVersion, kind]) => ({
      group: groupOf(apiVersion),
      kind,
    }));
  if (Array.isArray(value)) return value.flatMap(kindsIn);
  if (!isMapping(value)) return [];
  const { apiVersion, kind } = value;
  return [
    ...kindsIn(
      typeof apiVersion === 'string' && typeof kind === 'string'
        ? `apiVersion: ${apiVersion} kind: ${kind}`
        : undefined,
    ),
    ...Object.values(value).flatMap(kindsIn),
  ];
}

/** @param code - A Composition's `spec`, or the text of a source file. */
export function kindsMentionedIn(code: unknown): GroupKind[] {
  return uniqueBy(kindsIn(code), kindKey)
    .filter(({ group }) => !FUNCTION_INPUT.test(group))
    .slice(0, MAX_KINDS);
}
