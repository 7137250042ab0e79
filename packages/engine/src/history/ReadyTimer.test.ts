import { ReadyTimer, usualTimeOf } from './ReadyTimer';

const START = Date.parse('2026-10-01T12:00:00Z');

/** Each step is the seconds since the instance's creation, and its state then. */
function timesOf(...steps: [number, string][]): number[] {
  const timer = new ReadyTimer();
  const createdAt = new Date(START).toISOString();
  return steps.flatMap(([seconds, state]) => {
    if (state === 'unwatched') timer.interrupt();
    const changed = [{ id: 'a', api: 'kiosks', state, createdAt }];
    return timer
      .note({ changed, removed: [] }, new Date(START + seconds * 1000))
      .map(time => time.seconds);
  });
}

describe('ReadyTimer', () => {
  it('times an instance from its creation until it is first healthy', () => {
    expect(
      timesOf(
        [2, 'progressing'],
        [30, 'failing'],
        [240, 'healthy'],
        [300, 'failing'],
        [400, 'healthy'],
      ),
    ).toEqual([240]);
  });

  it.each([
    [
      'was first seen ready',
      [
        [2, 'healthy'],
        [9, 'failing'],
        [20, 'healthy'],
      ],
    ],
    [
      'was first seen old',
      [
        [600, 'failing'],
        [610, 'failing'],
        [700, 'healthy'],
      ],
    ],
    [
      'was paused',
      [
        [2, 'progressing'],
        [9, 'paused'],
        [900, 'healthy'],
      ],
    ],
    [
      'may have become ready unseen',
      [
        [2, 'progressing'],
        [9, 'unwatched'],
        [900, 'healthy'],
      ],
    ],
  ])('has no time for one that %s', (_, steps) => {
    expect(timesOf(...steps)).toEqual([]);
  });
});

it('gives the median of three times or more', () => {
  expect(
    [
      [5, 9],
      [900, 5, 20],
      [100, 20, 9, 5000],
    ].map(usualTimeOf),
  ).toEqual([
    undefined,
    { seconds: 20, samples: 3 },
    { seconds: 60, samples: 4 },
  ]);
});
