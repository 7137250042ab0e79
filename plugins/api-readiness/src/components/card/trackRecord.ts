import {
  describeDuration,
  refusesRequests,
  type Api,
  type TrackRecord,
} from 'backstage-plugin-api-readiness-common/internal';
import { describeEstates } from '../common/names';

const MIN_SAMPLES = 5;

const isTimed = ({ timeToReady }: TrackRecord) =>
  (timeToReady?.samples ?? 0) >= MIN_SAMPLES;
const isCounted = ({ requests }: TrackRecord) => requests >= MIN_SAMPLES;

type NamedRecord = TrackRecord & { name?: string };

/** Medians cannot be added up, so several give a range. */
function describeTime(records: TrackRecord[]): string | undefined {
  const medians = records.flatMap(({ timeToReady }) => timeToReady?.p50 ?? []);
  if (medians.length === 0) return undefined;
  const ends = [Math.min(...medians), Math.max(...medians)];
  return `ready in about ${[...new Set(ends.map(describeDuration))].join(' to ')}`;
}

/** A sum would hide one bad estate among good ones, so several give the worst. */
function describeWorked(records: NamedRecord[]): string | undefined {
  if (records.length === 0) return undefined;
  const [{ worked, requests, name }] = records.toSorted(
    (a, b) => a.worked / a.requests - b.worked / b.requests,
  );
  if (records.length > 1 && worked < requests)
    return `at worst, ${worked} of the last ${requests} worked (${name})`;
  const sum = (key: 'worked' | 'requests') =>
    records.reduce((total, record) => total + record[key], 0);
  return `${sum('worked')} of the last ${sum('requests')} worked`;
}

/** "Ready in about 12 minutes; 48 of the last 50 worked". Empty with too few samples. */
export function describeRecords(records: NamedRecord[], lead = ''): string {
  const text = [
    describeTime(records.filter(isTimed)),
    describeWorked(records.filter(isCounted)),
  ]
    .filter(Boolean)
    .join('; ');
  return text && (lead + text).replace(/^r/, 'R');
}

/** The record of the estates that accept a request now. They are named, unless the API has only one. */
export function recordLineOf({ estates }: Pick<Api, 'estates'>): string {
  const records = Object.entries(estates).flatMap(
    ([name, { record, verdict }]) =>
      record &&
      !refusesRequests(verdict) &&
      (isTimed(record) || isCounted(record))
        ? { ...record, name }
        : [],
  );
  const where = describeEstates(records.map(({ name }) => name));
  return describeRecords(
    records,
    Object.keys(estates).length > 1 ? `On ${where}: ` : '',
  );
}
