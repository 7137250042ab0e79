import { datesIn } from './dates';

describe('datesIn', () => {
  it.each([
    '2026-09-18',
    '2026/9/18 10:00',
    '2026-09-18T10:00:00Z',
    '18 Sep 2026',
    '18th of September 2026',
    'Sept. 18, 2026',
    '18.09.2026',
    '18/09/2026',
    '9/18/2026',
  ])('reads %s', written =>
    expect(datesIn(`on ${written}.`)).toEqual(['2026-09-18']),
  );

  it.each(['03/04/2026', '2026-02-30', 'v1.2026.1.2', '12026-01-01'])(
    'does not guess at %s',
    written => {
      expect(datesIn(written)).toEqual([]);
    },
  );
});
