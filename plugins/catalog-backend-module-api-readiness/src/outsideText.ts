// Text from Git or an estate, made safe for the catalog and for Backstage's own cards.
import type { Entity } from '@backstage/catalog-model';
import {
  markdownText,
  storableText,
} from 'backstage-plugin-api-readiness-common/internal';

/** HTML needs `<`, and an image or a link needs `[`. */
const ACTIVE = /[<[]|\{[{%]/;

/**
 * Cards render a description as Markdown, but tables show it raw, escapes included. So escape it only
 * if it is unsafe.
 */
export function inertDescription(text: string): string {
  return ACTIVE.test(text)
    ? markdownText(text).replace(/\{(?=[{%])/g, '{\u2060')
    : text;
}

function rewrite<T>(
  value: T,
  change: (text: string, key: string) => string | undefined,
): T {
  return JSON.parse(
    JSON.stringify(value, (key, item: unknown) =>
      typeof item === 'string' ? change(item, key) : item,
    ),
  );
}

/** An API viewer renders each description as Markdown, and fetches what a `$ref` names. */
export function inertOpenApi<T>(document: T): T {
  return rewrite(document, (text, key) => {
    if (key === '$ref') return undefined;
    return key === 'description' ? inertDescription(text) : text;
  });
}

/** Apply this to every entity that contains text from Git or an estate. */
export function safeEntity<T extends Entity>(entity: T): T {
  const { description } = entity.metadata;
  const metadata = {
    ...entity.metadata,
    description: description && inertDescription(description),
  };
  return rewrite({ ...entity, metadata }, storableText);
}
