import { asMapping, isMapping, type Mapping } from '../../../util/json/values';

/** Merges as Helm does: mappings by key, and anything else is replaced. */
export function merge(base: Mapping, over: Mapping): Mapping {
  const merged = Object.entries(over).map(([key, value]) => [
    key,
    isMapping(value) ? merge(asMapping(base[key]), value) : value,
  ]);
  return { ...base, ...Object.fromEntries(merged) };
}

export const isTemplate = (value: unknown): boolean =>
  /\{\{|\$\{/.test(JSON.stringify(value ?? ''));

/** A glob for each path that a path with variables could be. */
export const globOf = (written: string): string =>
  written.replace(/(?:\{\{[^{}]*\}\}|\$\{[^{}]*\}|\$\w+)+/g, '*');
