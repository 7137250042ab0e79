import {
  countOf,
  nextStep,
  ownerParty,
} from 'backstage-plugin-api-readiness-common/internal';
import type { PlatformApi } from '../../repository/types';
import { DEFAULT_GRACE_MINUTES } from '../../verdicts/trees/judgeTree';
import type { EstateStatus } from '../../verdicts/types';
import type { Part } from './types';

const MIN_SAMPLES = 20;
const HEADROOM = 1.5;
/** A longer grace period than needed only delays an alarm, so it must be far too long, and longer than the default. */
const TOO_LONG = 4;

const minutesFor = (seconds: number) =>
  5 * Math.max(1, Math.ceil((HEADROOM * seconds) / 60 / 5));

/** Suggests `graceMinutes` where the record clearly contradicts it. One value serves every estate, so the slowest decides. */
export function graceParts(api: PlatformApi, statuses: EstateStatus[]): Part[] {
  const records = statuses
    .flatMap(({ name, assessment }) => {
      const times = assessment?.apis[api.id]?.record?.timeToReady;
      return times ? { ...times, estate: name } : [];
    })
    .sort((a, b) => b.p95 - a.p95);
  const record = records.find(({ samples }) => samples >= MIN_SAMPLES);
  if (!record) return [];

  const { owner, graceMinutes: grace = DEFAULT_GRACE_MINUTES } = api.settings;
  const isShort = record.p95 > grace * 60;
  // Even a small sample of slow requests is a reason not to shorten it.
  const suggested = minutesFor((isShort ? record : records[0]).p95);
  const isLong = grace > DEFAULT_GRACE_MINUTES && grace >= TOO_LONG * suggested;
  if (!isShort && !isLong) return [];
  const harm = isShort
    ? 'slow requests that would work count as failing'
    : 'a request that hangs is noticed late';
  return [
    {
      type: 'grace',
      cause: [api.id],
      apis: [api],
      estate: record.estate,
      message: `Of the last ${record.samples} requests on ${record.estate}, 95% were ready within ${countOf(Math.max(1, Math.ceil(record.p95 / 60)), 'minute')}. The grace period is ${countOf(grace, 'minute')}, so ${harm}.`,
      ...nextStep(
        ownerParty(owner),
        `set \`graceMinutes: ${suggested}\` in the register.`,
      ),
    },
  ];
}
