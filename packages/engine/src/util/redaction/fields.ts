// Secrets that are known only by where they stand in an object.
import { PRIVATE_JWK_MEMBERS } from './textKeys';
import { isPasswordLabel, isSecretValue, kindOfLabel } from './values';

/** `possible`: only its label makes it suspect, and it may be a name. */
export type Suspicion = 'certain' | 'possible';

/** Of the text at `key`, if it is a member of a private JWK, or stands under a secret's label. */
export function suspicionOfField(
  mapping: Record<string, unknown>,
  key: string,
): Suspicion | undefined {
  const value = mapping[key];
  if (typeof value !== 'string') return undefined;
  if (typeof mapping.kty === 'string' && PRIVATE_JWK_MEMBERS.includes(key))
    return /^[\w+/=-]{16,}$/.test(value) ? 'certain' : undefined;
  // A list of variables or parameters gives each label beside its value.
  const written = key === 'value' ? (mapping.name ?? mapping.key) : key;
  const label = typeof written === 'string' ? written.slice(-80) : '';
  const kind = kindOfLabel(label);
  if (!kind || !isSecretValue(kind, value.trim().slice(0, 1024), 'field'))
    return undefined;
  return isPasswordLabel(label) ? 'certain' : 'possible';
}
