import {
  countOf,
  type Change,
} from 'backstage-plugin-api-readiness-common/internal';
import { compareNames, listOf } from '../util/strings/phrases';

export type RequestName = NonNullable<Change['requests']>[number];

/** How many a change lists. */
const MAX_LISTED = { instance: 100, request: 1000 };

const labelOf = ({ name, namespace }: RequestName) =>
  namespace ? `${namespace}/${name}` : name;

/** Instances or requests in words, and as a change's fields. */
export function naming(
  all: RequestName[],
  noun: keyof typeof MAX_LISTED,
): { who: string; count: number; requests: RequestName[] } {
  const requests = all
    .map(({ name, namespace, file, line }) => ({ name, namespace, file, line }))
    .sort((a, b) => compareNames(labelOf(a), labelOf(b)));
  // Several files may use one name.
  const labels = [...Map.groupBy(requests, labelOf)].map(([label, alike]) =>
    alike.length > 1 && alike[0].file
      ? `${label} in ${alike.length} files`
      : label,
  );
  return {
    who: `${countOf(all.length, noun)} (${listOf(labels)})`,
    count: all.length,
    requests: requests.slice(0, MAX_LISTED[noun]),
  };
}
