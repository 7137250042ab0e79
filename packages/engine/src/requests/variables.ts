// Flux replaces `${NAME}` in a manifest as it applies it, so the value that the estate gets is not known here.
import type { PreflightReason } from 'backstage-plugin-api-readiness-common';
import { at, isMapping, mapStrings, type Mapping } from '../util/json/values';
import { unchecked, type Path } from './schema';

/** Also with a default or another operator, as in `${NAME:=x}`. `$${NAME}` is an escape. */
const VARIABLE = /(?<!\$)\$\{[A-Za-z_]\w*(?:[:=#%^,/-][^{}]{0,500})?\}/g;
const SWITCH = 'kustomize.toolkit.fluxcd.io/substitute';

function pathsIn(value: unknown, path: Path): Path[] {
  if (typeof value === 'string')
    return value.search(VARIABLE) < 0 ? [] : [path];
  if (Array.isArray(value))
    return value.flatMap((item, index) => pathsIn(item, [...path, index]));
  return isMapping(value)
    ? Object.keys(value).flatMap(key => pathsIn(value[key], [...path, key]))
    : [];
}

/** The fields whose values hold a variable. A new standalone request's name makes its file's path, so its metadata is taken as written. */
export function variablesIn(
  request: Mapping,
  standalone = false,
  previous?: unknown,
): Path[] {
  const isOff = ['labels', 'annotations'].some(
    field => at(request, 'metadata', field, SWITCH) === 'disabled',
  );
  const isNamed = standalone && pathsIn(previous, []).length === 0;
  return isOff
    ? []
    : pathsIn(request, []).filter(
        ([field]) => !isNamed || field !== 'metadata',
      );
}

/** Puts a letter for each variable, so that the rest of a name can be checked. */
export const withPlaceholders = <T>(value: T): T =>
  mapStrings(value, text => text.replace(VARIABLE, 'x'));

export const variableReason = (path: Path): PreflightReason =>
  unchecked(
    path,
    'This holds a variable, so its value was not checked. Unless Flux substitutes it, the estate gets it as it is written.',
  );
