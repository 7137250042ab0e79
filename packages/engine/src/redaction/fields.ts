// Secrets that are known only by where they stand in an object.
import { PRIVATE_JWK_MEMBERS } from './textKeys';
import { isSecretValue, kindOfLabel } from './values';

/** Whether the text at `key` is a member of a private JWK, or stands under a secret's label. */
export function isSecretField(
  mapping: Record<string, unknown>,
  key: string,
): boolean {
  const value = mapping[key];
  if (typeof value !== 'string') return false;
  if (typeof mapping.kty === 'string' && PRIVATE_JWK_MEMBERS.includes(key))
    return /^[\w+/=-]{16,}$/.test(value);
  // A list of variables or parameters gives each label beside its value.
  const label = key === 'value' ? (mapping.name ?? mapping.key) : key;
  const kind = typeof label === 'string' && kindOfLabel(label.slice(-80));
  return !!kind && isSecretValue(kind, value.trim().slice(0, 1024), 'field');
}
