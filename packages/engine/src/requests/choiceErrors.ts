// Chooses which errors to show when no branch of a `oneOf` or an `anyOf` fits.
import type { ErrorObject } from 'ajv';
import { asList, asMapping, asMappings } from '../util/json/values';

interface ErrorGroup {
  error: ErrorObject;
  /** The error itself or, for a choice, the errors of the branch that the user meant. */
  shown: ErrorObject[];
}

/** The errors of the only branch that the value selects by an `enum`, or has begun to fill in. */
function errorsOfMeantBranch(
  choice: ErrorObject,
  inner: ErrorGroup[],
): ErrorObject[] | undefined {
  if (choice.params.passingSchemas) return undefined;
  const set = asMapping(choice.data);
  const branches = asMappings(choice.schema).map((schema, index) => {
    const path = `${choice.schemaPath}/${index}/`;
    const own = inner.filter(({ error }) => error.schemaPath.startsWith(path));
    return {
      required: asList(schema.required).map(String),
      errors: own.flatMap(({ shown }) => shown),
      isRuledOut: own.some(({ error }) =>
        /^properties\/[^/]+\/enum$/.test(error.schemaPath.slice(path.length)),
      ),
    };
  });
  const possible = branches.filter(({ isRuledOut }) => !isRuledOut);
  // A field that several branches require does not tell them apart.
  const isOwn = (name: string) =>
    possible.filter(({ required }) => required.includes(name)).length === 1;
  const meant =
    possible.length === 1
      ? possible
      : possible.filter(({ required }) =>
          required.some(name => Object.hasOwn(set, name) && isOwn(name)),
        );
  const errors = meant.length === 1 ? meant[0].errors : [];
  // A broken `not` names no field, so the choice's own error says more.
  return errors.length > 0 && errors.every(({ keyword }) => keyword !== 'not')
    ? errors
    : undefined;
}

/** Folds each branch's errors into its choice's. Ajv lists them just before the choice's own error. */
export function groupByChoice(errors: ErrorObject[]): ErrorGroup[] {
  const groups: ErrorGroup[] = [];
  for (const error of errors) {
    const isChoice = error.keyword === 'oneOf' || error.keyword === 'anyOf';
    const start = groups.findLastIndex(
      earlier => !earlier.error.schemaPath.startsWith(`${error.schemaPath}/`),
    );
    const meant = isChoice
      ? errorsOfMeantBranch(error, groups.splice(start + 1))
      : undefined;
    groups.push({ error, shown: meant ?? [error] });
  }
  return groups;
}
