import {
  formatPath,
  type PreflightReason,
} from 'backstage-plugin-api-readiness-common/internal';
import type { PlatformApi } from '../repository/types';
import { at, isMapping, type Mapping } from '../util/json/values';

type Path = (string | number)[];

/** The paths at which a request sets a field, looking into each item of any list on the way. */
function pathsOf(
  value: unknown,
  steps: string[],
  matches: (found: unknown) => boolean,
): Path[] {
  if (value === undefined || value === null) return [];
  if (steps.length === 0) return [value].flat().some(matches) ? [[]] : [];
  const next: [string | number, unknown, string[]][] = Array.isArray(value)
    ? value.map((item, index) => [index, item, steps])
    : [[steps[0], at(value, steps[0]), steps.slice(1)]];
  return next.flatMap(([step, item, rest]) =>
    pathsOf(item, rest, matches).map(path => [step, ...path]),
  );
}

/** @param request - Without defaults applied, so that only fields that the requester set can match. */
export function cautionReasons(
  { knowledge: { cautions = [] } }: PlatformApi,
  request: Mapping,
): PreflightReason[] {
  return cautions.flatMap(({ record, text, field, value }) => {
    const matches = (found: unknown) =>
      value === undefined ||
      isMapping(found) ||
      String(found).toLowerCase() === value.toLowerCase();
    return pathsOf(request, field?.split('.') ?? [], matches)
      .slice(0, 1)
      .map(path => ({
        code: 'caution',
        effect: 'warns',
        path: formatPath(path) || undefined,
        message: `${record} says: “${text}”`,
      }));
  });
}
