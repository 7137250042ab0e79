import type { PreflightReason } from 'backstage-plugin-api-readiness-common';
import { asMapping, isMapping } from '../util/json/values';
import { didYouMean } from '../util/strings/phrases';
import { refusal } from './schema';

const FIELDS =
  'name generateName namespace labels annotations finalizers ownerReferences uid resourceVersion generation creationTimestamp deletionTimestamp deletionGracePeriodSeconds managedFields selfLink'.split(
    ' ',
  );
const ANNOTATION_BYTES = 256 * 1024;

const LABEL = /^[a-z0-9](?:[a-z0-9-]*[a-z0-9])?$/;
const WORD = /^[A-Za-z0-9](?:[\w.-]{0,61}[A-Za-z0-9])?$/;

const isSubdomain = (text: string) =>
  text.length <= 253 && text.split('.').every(part => LABEL.test(part));

function isQualifiedName(key: string): boolean {
  const [name, prefix, ...more] = key.split('/').reverse();
  return (
    more.length === 0 &&
    WORD.test(name) &&
    (prefix === undefined || isSubdomain(prefix))
  );
}

function checkEntries(
  field: 'labels' | 'annotations',
  entries: unknown,
): PreflightReason[] {
  const path = ['metadata', field];
  if (entries === undefined || entries === null) return [];
  if (!isMapping(entries))
    return [refusal('schema', path, 'It must be a mapping of keys to text.')];
  if (
    field === 'annotations' &&
    Buffer.byteLength(Object.entries(entries).flat().join('')) >
      ANNOTATION_BYTES
  ) {
    return [refusal('schema', path, 'Together they must be at most 256 kB.')];
  }
  return Object.entries(entries).flatMap(([key, value]) => {
    const refuse = (message: string) => [
      refusal('schema', [...path, key], message),
    ];
    if (!isQualifiedName(field === 'labels' ? key : key.toLowerCase())) {
      return refuse(
        'Its key must be a name of at most 63 letters, digits, "-", "_" and ".", after an optional domain and "/".',
      );
    }
    if (typeof value !== 'string' && value !== null)
      return refuse('It must be text. Put it in quotes.');
    return field === 'labels' && value && !WORD.test(value)
      ? refuse(
          'It must be at most 63 letters, digits, "-", "_" and ".", with a letter or digit at each end.',
        )
      : [];
  });
}

export interface MetadataRules {
  namespaced: boolean;
  /** Nothing will fill in a name or a namespace later, as kubectl and Kustomize can. */
  standalone: boolean;
}

/** The API server's validation of `metadata`, which is the same for every kind. */
export function checkMetadata(
  written: unknown,
  { namespaced, standalone }: MetadataRules,
): PreflightReason[] {
  if (written !== undefined && written !== null && !isMapping(written))
    return [
      refusal(
        'schema',
        ['metadata'],
        'It must be a mapping of keys to values.',
      ),
    ];
  const metadata = asMapping(written);
  const { name, generateName, namespace } = metadata;
  const isGiven = (value: unknown) =>
    value !== undefined && value !== null && value !== '';
  const unless = (isFine: unknown, field: string, message: string) =>
    isFine ? [] : [refusal('schema', ['metadata', field], message)];
  const shape =
    'lower-case letters, digits and "-", with a letter or digit at each end.';
  return [
    ...Object.keys(metadata).flatMap(key =>
      unless(
        FIELDS.includes(key),
        key,
        `There is no such field.${didYouMean(key, FIELDS)}`,
      ),
    ),
    ...unless(
      isGiven(name) || (isGiven(generateName) && !standalone),
      'name',
      'This is required.',
    ),
    ...unless(
      !isGiven(name) || (typeof name === 'string' && isSubdomain(name)),
      'name',
      `It must be ${shape}`,
    ),
    ...unless(
      !isGiven(generateName) ||
        (typeof generateName === 'string' &&
          isSubdomain(generateName.replace(/-$/, 'a'))),
      'generateName',
      `It must be ${shape}`,
    ),
    ...unless(
      isGiven(namespace) || !namespaced || !standalone,
      'namespace',
      'This is required.',
    ),
    ...unless(
      !isGiven(namespace) ||
        (typeof namespace === 'string' &&
          (!namespaced || (namespace.length <= 63 && LABEL.test(namespace)))),
      'namespace',
      `It must be at most 63 ${shape}`,
    ),
    ...checkEntries('labels', metadata.labels),
    ...checkEntries('annotations', metadata.annotations),
  ];
}
