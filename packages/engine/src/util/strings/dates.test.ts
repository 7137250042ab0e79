import fc from 'fast-check';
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

  it('reads any day in each spelling', () => {
    const days = fc.date({
      min: new Date('1990-01-01'),
      max: new Date('2090-01-01'),
      noInvalidDate: true,
    });
    fc.assert(
      fc.property(days, day => {
        const iso = day.toISOString().slice(0, 10);
        const [year, month, date] = iso.split('-');
        const name = day.toUTCString().split(' ')[2];
        const spellings = [
          day.toISOString(),
          day.toUTCString(),
          `${year}/${month}/${date}`,
          `${+date}.${+month}.${year}`,
          `${name.toUpperCase()} ${+date}, ${year}`,
        ];
        expect(datesIn(spellings.join('; '))).toEqual(spellings.map(() => iso));
      }),
      { seed: 11, numRuns: 200 },
    );
  });

  it.each(['03/04/2026', '2026-02-30', 'v1.2026.1.2', '12026-01-01'])(
    'does not guess at %s',
    written => {
      expect(datesIn(written)).toEqual([]);
    },
  );
});
