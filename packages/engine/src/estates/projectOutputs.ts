import type { Resource } from '../model/observation';
import { asString, at, type Mapping } from '../util/json/values';
import { suspicionOfField } from '../util/redaction/fields';
import { MARK } from '../util/redaction/mark';
import { redactBuiltIn, redactError } from '../util/redaction/redact';
import { isPasswordLabel } from '../util/redaction/values';
import { shorten } from '../util/strings/phrases';
import type { OutputFields } from './plan';

const MAX_LENGTH = 500;

const isScalar = (value: unknown) =>
  ['string', 'number', 'boolean'].includes(typeof value);

/** An object is left out, since its fields are not ones that anybody listed. */
function textOf(value: unknown, labels: string[]): string | undefined {
  const items = [value].flat();
  if (!items.every(isScalar) || items.join('') === '') return undefined;
  const isSecret = (text: string) =>
    labels.some(
      label =>
        isPasswordLabel(label) || suspicionOfField({ [label]: text }, label),
    );
  const texts = items
    .map(String)
    .map(text => (isSecret(text) ? MARK : redactError(text)));
  return shorten(texts.join(', '), MAX_LENGTH);
}

const valueAt = (object: unknown, path: string[]) =>
  path.reduce(
    (value, step) =>
      Array.isArray(value) ? value[Number(step)] : at(value, step),
    object,
  );

export function projectOutputs(
  object: Mapping,
  { fields }: OutputFields,
): Resource['outputs'] {
  const outputs = fields.flatMap(({ name, path }) => {
    const text = textOf(valueAt(object, path), [
      name,
      path.findLast(step => !/^\d+$/.test(step)) ?? '',
    ]);
    return text ? { name, text } : [];
  });
  return outputs.length > 0 ? outputs : undefined;
}

export function projectSecretRef(ref: unknown): Resource['secret'] {
  const [name, namespace] = ['name', 'namespace'].map(key =>
    asString(at(ref, key))?.slice(0, 253),
  );
  return name
    ? {
        namespace: namespace && redactBuiltIn(namespace),
        name: redactBuiltIn(name),
      }
    : undefined;
}
