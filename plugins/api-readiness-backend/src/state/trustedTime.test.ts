import {
  nextTrustedTime,
  RUNS_TO_TRUST,
  type TrustedTime,
} from './trustedTime';

const DAY = 24 * 60;
const runsFrom = (start: number, count: number) =>
  Array.from({ length: count }, (_, minute) => start + minute);

/** The trusted minute, after a run at each of these minutes. */
function trustedAfter(...minutes: number[]): number {
  const last = minutes.reduce<TrustedTime | undefined>(
    (state, minute) => nextTrustedTime(state, minute * 60_000),
    undefined,
  );
  return last!.time / 60_000;
}

describe('the trusted time', () => {
  it.each([
    ['follows a steady clock', [0, 1, 2, 7], 7],
    ['ignores a short jump ahead', [0, 91 * DAY, 91 * DAY + 1], 1],
    ['follows the clock again once that is corrected', [0, 91 * DAY, 2], 2],
    ['ignores a short jump back', [50 * DAY, 0, 1], 50 * DAY + 1],
    [
      'follows a jump that has lasted',
      [0, ...runsFrom(91 * DAY, RUNS_TO_TRUST)],
      92 * DAY - 1,
    ],
    [
      'follows a jump back that has lasted',
      [91 * DAY, ...runsFrom(0, RUNS_TO_TRUST)],
      DAY - 1,
    ],
    [
      'does not count one jump for another',
      [0, ...runsFrom(2 * DAY, RUNS_TO_TRUST - 1), 91 * DAY],
      3 * DAY - 2,
    ],
    [
      'starts counting again after a correction',
      [0, ...runsFrom(91 * DAY, RUNS_TO_TRUST - 1), 2 * DAY],
      DAY - 2,
    ],
    [
      'keeps up with a portal that is off at night',
      [0, ...[10, 11, 12].flatMap(day => runsFrom(day * DAY, 480))],
      11 * DAY - 3,
    ],
  ])('%s', (_, minutes, expected) => {
    expect(trustedAfter(...minutes)).toBe(expected);
  });
});
