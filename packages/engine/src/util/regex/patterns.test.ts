import fc from 'fast-check';
import { maskRanges } from '../redaction/mark';
import { createMatcher, re2 } from './patterns';

describe('re2', () => {
  it('gives up on a large pattern over a long text', () => {
    expect(() => re2('(.*a){1000}b').test('a'.repeat(100_000))).toThrow(
      'costs too much',
    );
  });
});

describe('createMatcher', () => {
  it('finds what JavaScript would', () => {
    const atom = fc.constantFrom(
      'a',
      'b+',
      '\\d{2}',
      '\\s',
      '[a-c]*',
      '(?:a|1)',
      '\\b',
      '\\S+?',
      '^',
      '$',
      '\\w',
    );
    const text = fc.string({ unit: fc.constantFrom(...'abc12 \n\u00a0é') });
    fc.assert(
      fc.property(
        fc.array(atom, { minLength: 1, maxLength: 4 }),
        text,
        (atoms, input) => {
          const pattern = atoms.join('');
          expect(maskRanges(input, createMatcher(pattern)(input))).toBe(
            input.replace(
              new RegExp(pattern, 'g'),
              match => match && '[redacted]',
            ),
          );
        },
      ),
      { seed: 11, numRuns: 1000 },
    );
  });
});
