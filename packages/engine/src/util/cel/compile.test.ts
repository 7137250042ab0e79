import { compileExpression, toCel } from './compile';

describe('compileExpression', () => {
  it.each([
    'self.all(a, self.all(b, a == b))',
    `[self]${'.map(a, a + a)'.repeat(40)}.size() > 0`,
  ])('gives up on costly rule %#', rule => {
    expect(compileExpression(rule)(toCel(Array(2000).fill(1)))).toEqual({
      fault: 'unsupported',
      why: 'It costs too much to evaluate',
    });
  });
});
