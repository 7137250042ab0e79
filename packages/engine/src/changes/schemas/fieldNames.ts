// Map keys are the requester's text, so field names use only names from the schema.
import { formatPath } from 'backstage-plugin-api-readiness-common/internal';
import { fieldSchema, type Schema } from '../../requests/schema';
import { asList, asMapping } from '../../util/json/values';

/** Stands for any item of a list, or any key of a map. */
export const EACH = '*';

export const fieldName = (path: string[]): string =>
  formatPath(path).replaceAll(`["${EACH}"]`, `[${EACH}]`);

/** The name of the field at a reason's path. */
export function fieldAt(path: string | undefined, root: Schema): string {
  let schema = root;
  const steps = (path ?? '').matchAll(
    /\[("(?:\\.|[^"\\])*")\]|\[\d+\]|([\w-]+)/g,
  );
  return fieldName(
    [...steps].map(([, quoted, plain]) => {
      const key: string | undefined = quoted ? JSON.parse(quoted) : plain;
      const parent = schema;
      if (key === undefined) {
        schema = asMapping(parent.items);
        return EACH;
      }
      schema = fieldSchema(parent, key) ?? {};
      return Object.hasOwn(asMapping(parent.properties), key) ||
        asList(parent.required).includes(key)
        ? key
        : EACH;
    }),
  );
}
