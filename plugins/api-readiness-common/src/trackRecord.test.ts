import {
  describeDuration,
  formatPercent,
  provisioningSince,
  slowAgainst,
} from './trackRecord';

const at = (seconds: number) =>
  new Date(Date.UTC(2026, 8, 1) + seconds * 1000).toISOString();

it.each([
  [89, '89 seconds'],
  [720, '12 minutes'],
  [7200, '2 hours'],
  [350_000, '4 days'],
])('words %d seconds as %s', (seconds, text) => {
  expect(describeDuration(seconds)).toBe(text);
});

it.each([
  [100, '100%'],
  [99.97, '99.97%'],
  [94.99, '94.9%'],
  [99.99999, '99.99%'],
  [0.57 * 100, '57%'],
  [0.0001, '<0.01%'],
  [0, '0%'],
])('shows %d as %s', (value, text) => {
  expect(formatPercent(value)).toBe(text);
});

describe('provisioningSince', () => {
  const instance = {
    state: 'progressing',
    createdAt: at(0),
    generation: 3,
    nodes: [{ since: at(2) }, { since: at(500) }, {}],
  };

  it('is the creation of an instance that has never been ready', () => {
    expect(provisioningSince(instance)).toBe(at(0));
  });

  it.each([
    ['is unready after an edit', { nodes: [{ since: at(86_400) }, {}] }],
    ['was healthy a moment ago', { isSettling: true }],
    ['is failing', { state: 'failing' }],
    ['cannot be read now', { stale: true }],
    ['has no creation time', { createdAt: undefined }],
  ])('is absent for one that %s', (_, more) => {
    expect(provisioningSince({ ...instance, ...more })).toBeUndefined();
  });
});

describe('slowAgainst', () => {
  const judge = (samples: number, observedAt?: string) =>
    slowAgainst(at(0), {
      observedAt,
      record: { timeToReady: { samples, p50: 120, p95: 300 } },
    });

  it('gives the usual times once the p95 was seen to pass', () => {
    expect(judge(20, at(301))).toEqual({ samples: 20, p50: 120, p95: 300 });
    expect(judge(20, at(300))).toBeUndefined();
    expect(judge(20)).toBeUndefined();
  });

  it('needs 20 samples', () => {
    expect(judge(19, at(9000))).toBeUndefined();
    expect(slowAgainst(at(0), { observedAt: at(9000) })).toBeUndefined();
  });
});
