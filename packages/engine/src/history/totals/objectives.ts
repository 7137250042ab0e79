import {
  DAY,
  formatPercent,
  objectivesSchema,
  type Figures,
  type Miss,
  type Objectives,
} from 'backstage-plugin-api-readiness-common/internal';
import { roundSeconds } from './totals';

/** One early failure would otherwise miss any objective. */
const MIN_SAMPLES = 5;

interface Objective {
  /** Undefined if too little was seen. */
  actualOf(figures: Figures): number | undefined;
  isMissed(actual: number, target: number): boolean;
  describe(actual: number, target: number, figures: Figures): string;
}

const isBelow = (actual: number, target: number) => actual < target;

const OBJECTIVES: Record<Miss['objective'], Objective> = {
  requestable: {
    actualOf: ({ time, requestable }) =>
      time.requestable + time.blocked >= DAY / 1000 ? requestable : undefined,
    isMissed: isBelow,
    describe: (actual, target) =>
      `It was requestable ${formatPercent(actual)} of the time, and the objective is ${target}%.`,
  },
  worked: {
    actualOf: ({ requests, worked }) =>
      requests.worked + requests.failed >= MIN_SAMPLES ? worked : undefined,
    isMissed: isBelow,
    describe: (actual, target, { requests: { worked, failed } }) =>
      `${worked} of ${worked + failed} requests worked (${formatPercent(actual)}), and the objective is ${target}%.`,
  },
  readyMinutes: {
    actualOf: ({ timeToReady }) =>
      timeToReady && timeToReady.samples >= MIN_SAMPLES
        ? timeToReady.p95 / 60
        : undefined,
    // A time that meets the target may have been rounded up past it.
    isMissed: (actual, target) =>
      actual > roundSeconds(target * 60_000) / 60 && actual > target,
    describe: (actual, target) =>
      `The 95th percentile of its time to ready was ${Math.ceil(actual * 10) / 10} minutes, and the objective is ${target}.`,
  },
};

export function missesOf(
  objectives: Objectives,
  estate: string,
  figures: Figures,
): Miss[] {
  return objectivesSchema.keyof().options.flatMap(objective => {
    const { actualOf, isMissed, describe } = OBJECTIVES[objective];
    const [target, actual] = [objectives[objective], actualOf(figures)];
    return target !== undefined &&
      actual !== undefined &&
      isMissed(actual, target)
      ? {
          objective,
          estate,
          target,
          actual,
          message: describe(actual, target, figures),
        }
      : [];
  });
}
