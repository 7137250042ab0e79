import { countOf } from 'backstage-plugin-api-readiness-common/internal';
import { asNumber, asString } from '../../util/json/values';
import type { Schema } from '../schema';

function range(min: unknown, max: unknown, unit?: string): string | undefined {
  const [low, high] = [asNumber(min), asNumber(max)];
  const amount = (count: number) =>
    unit ? countOf(count, unit) : String(count);
  if (low === undefined)
    return high === undefined ? undefined : `At most ${amount(high)}`;
  if (high === undefined) return `At least ${amount(low)}`;
  return low === high ? `Exactly ${amount(low)}` : `${low} to ${amount(high)}`;
}

/** A field's bounds, format and pattern, in words. */
export function hintsOf(schema: Schema): string[] {
  const { minimum, maximum, exclusiveMinimum, exclusiveMaximum } = schema;
  return [
    range(
      exclusiveMinimum ? undefined : minimum,
      exclusiveMaximum ? undefined : maximum,
    ),
    exclusiveMinimum ? `More than ${minimum}` : undefined,
    exclusiveMaximum ? `Less than ${maximum}` : undefined,
    schema.multipleOf ? `A multiple of ${schema.multipleOf}` : undefined,
    range(schema.minLength || undefined, schema.maxLength, 'character'),
    range(schema.minItems || undefined, schema.maxItems, 'item'),
    range(schema.minProperties || undefined, schema.maxProperties, 'key'),
    schema.type === 'string' && asString(schema.format)
      ? `Format: ${schema.format}`
      : undefined,
    asString(schema.pattern) && `Matches \`${schema.pattern}\``,
  ].filter(hint => hint !== undefined);
}
