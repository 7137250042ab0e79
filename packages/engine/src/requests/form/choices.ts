// Finds the fields of an object that exclude each other.
import type {
  FormChoice,
  FormField,
} from 'backstage-plugin-api-readiness-common';
import { compileExpression } from '../../util/cel/compile';
import { asList, asMappings, unique } from '../../util/json/values';
import { celName, rulesOnCreate } from '../rules';
import { propertiesOf, type Schema } from '../schema';

const HAS_FIELD = /has\(\s*self\.(\w+)\s*\)/g;
const MAX_ALTERNATIVES = 8;

function fromOneOf(schema: Schema): FormChoice[] {
  const sets = asMappings(schema.oneOf).map(branch =>
    asList(branch.required).map(String),
  );
  // A field that two alternatives share belongs to neither.
  const branches = sets.map(set =>
    set.filter(name => sets.filter(other => other.includes(name)).length === 1),
  );
  return branches.length > 1 && branches.every(branch => branch.length > 0)
    ? [{ branches, required: true }]
    : [];
}

/** A rule that only asks which fields are set is tried on every combination of them, however it is written. */
function fromRule(rule: string, schema: Schema): FormChoice[] {
  const named = unique([...rule.matchAll(HAS_FIELD)].map(([, name]) => name));
  const fields = named.flatMap(name =>
    propertiesOf(schema)
      .filter(
        ([field, child]) =>
          celName(field) === name && child.default === undefined,
      )
      .map(([field]) => field),
  );
  if (
    /\bself\b/.test(rule.replace(HAS_FIELD, '')) ||
    fields.length !== named.length ||
    named.length < 2 ||
    named.length > MAX_ALTERNATIVES
  )
    return [];

  const evaluate = compileExpression(rule);
  const trials = Array.from({ length: 2 ** named.length }, (_, bits) => {
    const set = named.filter((__, index) => (bits >> index) % 2 === 1);
    const outcome = evaluate(new Map(set.map(name => [name, true])));
    return {
      size: set.length,
      passes: 'value' in outcome && outcome.value === true,
    };
  });
  const [none, ...some] = trials;
  return some.every(({ size, passes }) => passes === (size === 1))
    ? [{ branches: fields.map(field => [field]), required: !none.passes }]
    : [];
}

export function choicesOf(schema: Schema): FormChoice[] {
  const found = [
    ...fromOneOf(schema),
    ...rulesOnCreate(schema).flatMap(({ rule }) =>
      fromRule(String(rule), schema),
    ),
  ];
  // A field can be shown under only one choice. The preflight still checks the others.
  return found.filter(
    ({ branches }, index) =>
      !found
        .slice(0, index)
        .some(earlier =>
          earlier.branches.flat().some(name => branches.flat().includes(name)),
        ),
  );
}

/** Whether a rule requires the field `name` when `field` has this value. */
function isNeededWith(
  evaluate: ReturnType<typeof compileExpression>,
  name: string,
  field: string,
  value: string,
): boolean {
  const passes = (set: string[]) => {
    const self = new Map<string, unknown>(
      set.map(key => [celName(key), new Map()]),
    );
    const outcome = evaluate(self.set(celName(field), value));
    return 'value' in outcome && outcome.value === true;
  };
  // The value may also require its own member field, so try with and without that.
  return [[], [value.toLowerCase()]].some(
    others => !passes(others) && passes([...others, name]),
  );
}

/**
 * Kubernetes' way to write a union: `provider: EKS` goes with the field `eks`, and a rule asks for
 * that field when that value is chosen.
 */
export function unionMember(
  name: string,
  schema: Schema,
): FormField['onlyWhen'] {
  const written = rulesOnCreate(schema).map(({ rule }) => String(rule));
  const rules = written.map(rule =>
    rule.replace(/\s/g, '').replaceAll('"', "'"),
  );
  for (const [field, child] of propertiesOf(schema)) {
    const values = asList(child.enum).map(String);
    const equals = values.find(
      value => value.toLowerCase() === name.toLowerCase(),
    );
    const isAskedFor = (rule: string) =>
      rule.includes(`has(self.${celName(name)})`) &&
      rule.includes(`self.${celName(field)}`) &&
      rule.includes(`'${equals}'`);
    if (!equals || !rules.some(isAskedFor)) continue;
    const programs = written.map(rule => compileExpression(rule));
    const isShared = values.some(
      value =>
        value !== equals &&
        programs.some(program => isNeededWith(program, name, field, value)),
    );
    const required = programs.some(program =>
      isNeededWith(program, name, field, equals),
    );
    return isShared ? undefined : { field, equals, required };
  }
  return undefined;
}
