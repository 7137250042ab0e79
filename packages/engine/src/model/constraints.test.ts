import fc from 'fast-check';
import { isConstraint, satisfies } from './constraints';

describe('a version constraint', () => {
  it.each([
    ['>=v2.0.0', ['v2.0.0', '2.3.1', 'v3'], ['v1.9.9', 'v2.1.0-rc.1']],
    ['>= 1.2, < 2', ['v1.2.0', 'v1.9.0'], ['v1.1.9', 'v2.0.0']],
    ['v1.2.3', ['1.2.3'], ['v1.2.4']],
    ['v2.*', ['v2', 'v2.9.1'], ['v3.0.0']],
    ['^v0.2.1', ['v0.2.9'], ['v0.3.0']],
    ['~>1.2', ['v1.2.9'], ['v1.3.0']],
    ['=>1.0.0 !=1.2.x', ['v1.3.0'], ['v1.2.5']],
    ['v1.0 - v1.4 || >=3', ['v1.4.9', 'v3.0.0'], ['v1.5.0']],
    ['>=v0.0.0-0', ['v1.2.0-up.1', 'v0.0.0-20240101-abc'], []],
  ])('%s', (constraint, inside, outside) => {
    expect(
      [...inside, ...outside].filter(tag => satisfies(tag, constraint)),
    ).toEqual(inside);
  });

  it('cannot judge a tag that is no version', () => {
    expect(satisfies('latest', '>=v1')).toBeUndefined();
  });

  it.each(['', 'latest', '>=', '1.2.3.4', '>=1 ||', '>=1 and <2'])(
    'is not "%s"',
    text => {
      expect(isConstraint(text)).toBe(false);
    },
  );

  it('gives an answer for any text that it accepts, and for no other', () => {
    const part = fc.constantFrom(
      '>=',
      '<',
      '!=',
      '^',
      '~',
      'v1',
      '2',
      '.',
      '.x',
      '.0',
      ' ',
      ',',
      '||',
      ' - ',
      '-rc',
    );
    fc.assert(
      fc.property(fc.string({ unit: part, maxLength: 6 }), text => {
        expect(satisfies('v1.2.0', text) !== undefined).toBe(
          isConstraint(text),
        );
      }),
      { seed: 1, numRuns: 1000 },
    );
  });
});
