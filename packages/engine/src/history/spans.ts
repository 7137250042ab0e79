import type {
  RunningPackage,
  Span,
} from 'backstage-plugin-api-readiness-common';
import type { EstateAssessment } from '../assessment/types';
import { uniqueBy } from '../json/values';

function packageChanges(
  before: RunningPackage[],
  after: RunningPackage[],
): Span['packageChanges'] {
  // A package that an API only starts or stops needing has not changed.
  return after.flatMap(({ name, image }) => {
    const from = before.find(earlier => earlier.name === name)?.image;
    return from && from !== image ? [{ name, from, to: image }] : [];
  });
}

const notBefore = (time: string, span: Span | undefined) =>
  span && span.from > time ? span.from : time;

/** The spans that begin with this assessment. Each ends the current one of its API. */
export function nextSpans(
  estate: string,
  current: ReadonlyMap<string, Span>,
  { apis, footings, observedAt }: EstateAssessment,
  at: string,
): Span[] {
  return Object.entries(apis).flatMap(([api, { verdict, reason }]) => {
    const last = current.get(api);
    if (!last && verdict === 'unknown') return [];
    const running = footings[api].packages;
    // One that is between revisions, or unreadable, is remembered, so that its return can be compared.
    const packages = uniqueBy(
      [...running, ...(last?.packages ?? [])],
      ({ name }) => name,
    );
    const changes = packageChanges(last?.packages ?? [], running);
    if (
      last?.verdict === verdict &&
      changes.length === 0 &&
      packages.length === last.packages.length
    )
      return [];
    return {
      api,
      estate,
      from: last ? notBefore(at, last) : observedAt,
      verdict,
      reason,
      packages,
      packageChanges: changes,
    };
  });
}

/** The spans that begin when an estate becomes unreadable. */
export function unknownSpans(
  current: ReadonlyMap<string, Span>,
  reason: string,
  at: string,
): Span[] {
  return [...current.values()]
    .filter(last => last.verdict !== 'unknown')
    .map(last => ({
      ...last,
      from: notBefore(at, last),
      verdict: 'unknown',
      reason,
      packageChanges: [],
    }));
}
