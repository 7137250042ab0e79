import type { ReferenceField } from 'backstage-plugin-api-readiness-common/internal';
import { isSameValue } from '../../util/json/fingerprint';
import { uniqueBy } from '../../util/json/values';
import { asSentence } from '../../util/strings/phrases';

/** The fields that some estates share. */
export interface Variant {
  estates: string[];
  fields: ReferenceField[];
}

const sentences = (texts: string[]) =>
  texts.toSorted().map(asSentence).join(' ');

/** Each says one thing about a field. Descriptions are not compared, because they change no request. */
const FACETS: ((field: ReferenceField) => string)[] = [
  ({ type }) => `Type: ${type}.`,
  ({ required }) => (required ? 'Required.' : 'Optional.'),
  ({ immutable }) => (immutable ? 'Cannot be changed.' : 'Can be changed.'),
  ({ options }) =>
    options
      ? `One of \`${options.map(String).sort().join('`, `')}\`.`
      : 'Not limited to a list of values.',
  ({ hints }) => sentences(hints) || 'No bounds.',
  ({ rules }) => sentences(rules) || 'No rules.',
];

function describe(here: ReferenceField, there?: ReferenceField): string {
  if (!there) return 'There is no such field.';
  const texts = FACETS.filter(facet => facet(here) !== facet(there)).map(
    facet => facet(there),
  );
  if (!isSameValue(here.default, there.default))
    texts.push(
      there.default === undefined
        ? 'No default.'
        : `Default: \`${JSON.stringify(there.default)}\`.`,
    );
  return texts.join(' ');
}

/** The shown variant's fields, and then those that only other estates have, each with how it differs. */
export function withDifferences(
  shown: Variant,
  others: Variant[],
): ReferenceField[] {
  const indexed = [shown, ...others].map(({ estates, fields }) => ({
    estates,
    byPath: new Map(fields.map(field => [field.path, field])),
  }));
  const all = [shown, ...others].flatMap(({ fields }) => fields);
  return uniqueBy(all, ({ path }) => path).map(field => {
    const found = indexed
      .map(({ estates, byPath }) => ({
        estates,
        text: describe(field, byPath.get(field.path)),
      }))
      .filter(({ text }) => text);
    const differences = [...Map.groupBy(found, ({ text }) => text)].map(
      ([text, group]) => ({ estates: group.flatMap(g => g.estates), text }),
    );
    return differences.length > 0 ? { ...field, differences } : field;
  });
}
