import type {
  Readiness,
  RunningPackage,
  Span,
} from 'backstage-plugin-api-readiness-common';
import { uniqueBy } from '../util/json/values';
import { mayBeSameText } from '../util/redaction/mark';
import { isStructural } from '../verdicts/causes/structuralCauses';
import { seenAtOf } from '../verdicts/report';
import type { EstateAssessment } from '../verdicts/types';

function packageChanges(
  before: RunningPackage[],
  after: RunningPackage[],
): Span['packageChanges'] {
  // A package has not changed just because an API starts or stops needing it.
  return after.flatMap(({ name, image }) => {
    const from = before.find(earlier => earlier.name === name)?.image;
    return from && from !== image ? [{ name, from, to: image }] : [];
  });
}

/** Every span gets some length, even if the clock has been set back. */
const after = (last: Span, time: string) =>
  time > last.from ? time : new Date(Date.parse(last.from) + 1).toISOString();

/** Identifies the cause of a bad verdict. The message of a finding with details or a defect has counts, so it is left out. */
function causeOf({ reason, findings }: Readiness): string | undefined {
  const finding = findings.find(({ isDeciding }) => isDeciding);
  if (!finding) return undefined;
  const { code, defect, causeId, details } = finding;
  return JSON.stringify([
    code,
    defect,
    // Any failure has a structural cause, so one that appears or changes says nothing new.
    isStructural(causeId) ? undefined : causeId,
    details || defect ? '' : reason,
  ]);
}

/** The stored reason may be redacted, which does not count as a change. */
const hasNewCause = (before: Readiness | undefined, readiness: Readiness) =>
  before !== undefined &&
  !mayBeSameText(before.reason, readiness.reason) &&
  causeOf(before) !== causeOf(readiness);

export interface SpanInput {
  estate: string;
  current: ReadonlyMap<string, Span>;
  assessment: EstateAssessment;
  /** The ids of the APIs whose verdict may differ from their current span. */
  judged: string[];
  /** The previous assessment's verdicts. */
  previous?: EstateAssessment['apis'];
  /** The APIs whose definition was seen to leave the estate. */
  uninstalled: ReadonlySet<string>;
  /** When the estate was observed, if that is later than the previous observation. Otherwise any change came from Git or from the clock. */
  changedAt?: string;
  now: string;
}

/** A snapshot's date is used only if it fits the timeline, because a snapshot may be installed long after it was taken. */
function startAfter(last: Span, { changedAt, now }: SpanInput): string {
  const fits =
    changedAt &&
    last.verdict !== 'unknown' &&
    changedAt > last.from &&
    changedAt <= now;
  return fits ? changedAt : after(last, now);
}

function assessedSpans(input: SpanInput): Span[] {
  const { estate, current, assessment, previous, now } = input;
  return input.judged.flatMap(api => {
    const readiness = assessment.apis[api];
    const { verdict, reason } = readiness;
    const last = current.get(api);
    if (!last && verdict === 'unknown') return [];
    const running = assessment.verdictBases[api].packages;
    // Keep a package that is between revisions or unreadable, so that it can be compared when it returns.
    const packages = uniqueBy(
      [...running, ...(last?.packages ?? [])],
      ({ name }) => name,
    );
    const changes = packageChanges(last?.packages ?? [], running);
    if (
      last?.verdict === verdict &&
      changes.length === 0 &&
      packages.length === last.packages.length &&
      (mayBeSameText(last.reason, reason) ||
        !hasNewCause(previous?.[api], readiness))
    )
      return [];
    return {
      api,
      estate,
      from: last
        ? startAfter(last, input)
        : [seenAtOf(assessment), now].sort()[0],
      verdict,
      reason,
      packages,
      packageChanges: changes,
    };
  });
}

const UNINSTALLED = {
  verdict: 'not-installed',
  reason: 'It is not installed on this estate.',
} as const;
const UNLISTED = {
  verdict: 'unknown',
  reason: "It was not among the platform's APIs, so it was not judged.",
} as const;

/** An API that only an estate defines leaves the platform with its definition, and then has no verdict to end its span. */
function unassessedSpans(input: SpanInput): Span[] {
  const { current, assessment, uninstalled } = input;
  return [...current.values()].flatMap(last => {
    if (assessment.apis[last.api] || last.verdict === 'not-installed')
      return [];
    const next = uninstalled.has(last.api) ? UNINSTALLED : UNLISTED;
    return last.verdict === next.verdict
      ? []
      : { ...last, ...next, from: startAfter(last, input), packageChanges: [] };
  });
}

/** The spans that begin with an assessment. Each ends the current one of its API. */
export function nextSpans(input: SpanInput): Span[] {
  return [...assessedSpans(input), ...unassessedSpans(input)];
}

/** The spans that begin when an estate is no longer read. */
export function unknownSpans(
  current: Iterable<Span>,
  reason: string,
  at: string,
): Span[] {
  return [...current]
    .filter(last => last.verdict !== 'unknown')
    .map(last => ({
      ...last,
      from: after(last, at),
      verdict: 'unknown',
      reason,
      packageChanges: [],
    }));
}
