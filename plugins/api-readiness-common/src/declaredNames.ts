import { z } from 'zod';

/** A request's annotation: the comma-separated paths of values that look like credentials but are only names. */
export const NAMES_ANNOTATION = 'api-readiness/names';

const annotatedSchema = z.object({
  metadata: z.object({
    annotations: z.object({ [NAMES_ANNOTATION]: z.string() }),
  }),
});

export function declaredNames(request: unknown): string[] {
  const list =
    annotatedSchema.safeParse(request).data?.metadata.annotations[
      NAMES_ANNOTATION
    ];
  // A path may have a quoted key, with a comma in it.
  return list?.match(/(?:"(?:[^"\\]|\\.)*"|[^\s,"])+/g) ?? [];
}
