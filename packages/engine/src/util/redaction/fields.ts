// Secrets that are recognised only by their field in an object.
import { PRIVATE_JWK_MEMBERS } from './textKeys';
import { isPasswordLabel, isSecretValue, kindOfLabel } from './values';

/** `possible`: only its label makes it suspect, and it may be a name. */
export type Suspicion = 'certain' | 'possible';

/** Whether the value at `key` may be a secret: a member of a private JWK, or a value under a label such as `password`. */
export function suspicionOfField(
  mapping: Record<string, unknown>,
  key: string,
): Suspicion | undefined {
  const value = mapping[key];
  if (typeof value !== 'string') return undefined;
  if (typeof mapping.kty === 'string' && PRIVATE_JWK_MEMBERS.includes(key))
    return /^[\w+/=-]{16,}$/.test(value) ? 'certain' : undefined;
  // In a list of variables or parameters, the label is the sibling `name` or `key`.
  const written = key === 'value' ? (mapping.name ?? mapping.key) : key;
  const label = typeof written === 'string' ? written.slice(-80) : '';
  const kind = kindOfLabel(label);
  if (!kind || !isSecretValue(kind, value.trim().slice(0, 1024), 'field'))
    return undefined;
  return isPasswordLabel(label) ? 'certain' : 'possible';
}
