import {
  formatPath,
  type PreflightReason,
} from 'backstage-plugin-api-readiness-common/internal';
import { at, isMapping, type Mapping } from '../util/json/values';
import type { PlatformApi } from '../repository/types';

type Path = (string | number)[];

/** Where a request sets a field, looking into each item of the lists on the way. */
function placesOf(
  value: unknown,
  steps: string[],
  isMeant: (found: unknown) => boolean,
): Path[] {
  if (value === undefined || value === null) return [];
  if (steps.length === 0) return [value].flat().some(isMeant) ? [[]] : [];
  const next: [string | number, unknown, string[]][] = Array.isArray(value)
    ? value.map((item, index) => [index, item, steps])
    : [[steps[0], at(value, steps[0]), steps.slice(1)]];
  return next.flatMap(([step, item, rest]) =>
    placesOf(item, rest, isMeant).map(path => [step, ...path]),
  );
}

/** @param request - As it was written: a default is not something that the requester set. */
export function cautionReasons(
  { knowledge: { cautions = [] } }: PlatformApi,
  request: Mapping,
): PreflightReason[] {
  return cautions.flatMap(({ record, text, field, value }) => {
    const isMeant = (found: unknown) =>
      value === undefined ||
      isMapping(found) ||
      String(found).toLowerCase() === value.toLowerCase();
    return placesOf(request, field?.split('.') ?? [], isMeant)
      .slice(0, 1)
      .map(path => ({
        code: 'caution',
        effect: 'warns',
        path: formatPath(path) || undefined,
        message: `${record} says: “${text}”`,
      }));
  });
}
