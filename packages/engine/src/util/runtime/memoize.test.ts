import { memoize } from './memoize';

describe('memoize', () => {
  it('computes once for each string, even an empty one with no result', () => {
    const compute = jest.fn();
    ['', 'a', '', 'a'].forEach(memoize(compute));
    expect(compute.mock.calls).toEqual([[''], ['a']]);
  });

  it('starts afresh when it is full', () => {
    const computed: string[] = [];
    const memoized = memoize(text => computed.push(text[0]));
    for (const letter of 'abacca') memoized(letter.repeat(200_000));
    expect(computed.join('')).toBe('abca');
  });
});
