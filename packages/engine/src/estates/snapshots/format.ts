import { z } from 'zod';
import { redactSchemas } from '../../model/definitions';
import { objectKey } from '../../model/EstateView';
import {
  kindReadingSchema,
  observedSchema,
  type Observation,
} from '../../model/observation';
import { mapStrings, type Mapping } from '../../util/json/values';
import { redactBuiltIn, redactError } from '../../util/redaction/redact';

const API_VERSION = 'api-readiness/v1';

const snapshotSchema = z.object({
  takenAt: z.iso.datetime(),
  server: z.string().optional(),
  rules: z.array(z.string()),
  answers: z.record(z.string(), z.boolean()).optional(),
  kinds: z.array(kindReadingSchema),
  items: z.array(observedSchema),
});

/** The document that `api-readiness snapshot` writes. @public */
export function toSnapshot({
  observedAt,
  server,
  answers,
  rules,
  kinds,
  items,
}: Observation): Record<string, unknown> {
  // Warning events about objects that were not read are left out.
  const read = new Set(
    items.flatMap(item => (item.type === 'resource' ? objectKey(item) : [])),
  );
  const relevant = items.filter(
    item => item.type !== 'warning' || read.has(objectKey(item.about)),
  );
  return {
    apiVersion: API_VERSION,
    kind: 'Snapshot',
    takenAt: observedAt,
    server,
    answers,
    rules,
    kinds,
    items: relevant.map(item =>
      'podSelector' in item ? { ...item, podSelector: undefined } : item,
    ),
  };
}

export function isOwnSnapshot(document: Mapping): boolean {
  return String(document.apiVersion).startsWith('api-readiness/');
}

export function fromSnapshot(document: Mapping): Observation {
  if (document.apiVersion !== API_VERSION) {
    throw new Error(
      `its format is ${document.apiVersion}, and this version reads only ${API_VERSION}`,
    );
  }
  const { data, error } = snapshotSchema.safeParse(document);
  if (error)
    throw new Error(
      `${error.issues[0].path.join('.')}: ${error.issues[0].message}`,
    );
  // The file may have been edited, or written under older rules.
  const [kinds, items] = redactSchemas(
    [data.kinds, data.items] as const,
    redactBuiltIn,
  );
  return {
    source: 'snapshot',
    observedAt: data.takenAt,
    asOf: data.takenAt,
    server: data.server,
    rules: data.rules,
    answers: data.answers,
    kinds,
    items: mapStrings(items, (text, key) =>
      key === 'message' || key === 'text' ? redactError(text) : text,
    ),
    isComplete: false,
  };
}
