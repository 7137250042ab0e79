import type { ApiDefinition } from '../model/definitions';
import { asMapping, asString, at, type Mapping } from '../util/json/values';

// Each tool has its own prefix, as in `kubernetes.io/description` and `meta.crossplane.io/description`.
const TITLE = /(?:^|\/)(?:title|display-?name)$/i;
const DESCRIPTION = /(?:^|\/)(?:description|summary)$/i;

/** The title and the description in a manifest's annotations. */
export function readAnnotated(
  manifest: Mapping,
): Pick<ApiDefinition, 'annotated'> {
  const all = Object.entries(
    asMapping(at(manifest, 'metadata', 'annotations')),
  );
  const [title, description] = [TITLE, DESCRIPTION].map(
    name =>
      asString(all.find(([key]) => name.test(key))?.[1])?.trim() || undefined,
  );
  return title || description ? { annotated: { title, description } } : {};
}
