// A comparison that missed a break would leave every other test here green.
import { schemaBreaks } from './__testUtils__/schemaBreaks';
import { valueBreaks } from './__testUtils__/valueBreaks';

describe('valueBreaks', () => {
  it.each([
    ['a new key', { a: 1 }, { a: 1, b: 2 }, false],
    ['a new item, first', [{ a: 1 }], [{ a: 2 }, { a: 1 }], false],
    ['our words changed', 'It is blocked.', 'Blocked.', false],
    ['their words changed', 'quota reached', 'quota', true],
    ['a code changed', 'blocked', 'stopped', true],
    ['a lost key', { a: 'Some words.' }, { b: 'Some words.' }, true],
    ['a lost item', [1, 1], [1], true],
    ['a changed type', 1, '1', true],
  ])('%s', (_, was, is, isBreak) => {
    expect(valueBreaks(was, is, 'quota reached').length > 0).toBe(isBreak);
  });
});

describe('schemaBreaks', () => {
  const text = { type: 'string' };
  const optional = { type: 'object', properties: { a: text } };
  const required = { ...optional, required: ['a'] };
  it.each([
    ['a new field', { type: 'object' }, optional, []],
    ['a new value', { enum: ['a'] }, { enum: ['a', 'b'] }, []],
    ['a lost field', optional, { type: 'object' }, ['input', 'output']],
    ['a lost value', { enum: ['a', 'b'] }, { const: 'a' }, ['input', 'output']],
    ['a changed type', text, { type: 'number' }, ['input', 'output']],
    ['now required', optional, required, ['input']],
    ['now optional', required, optional, ['output']],
    ['a tighter limit', text, { ...text, maxLength: 9 }, ['input']],
    ['now nullable', text, { anyOf: [text, { type: 'null' }] }, ['output']],
  ])('%s', (_, was, is, broken) => {
    expect(
      ['input', 'output'].filter(use => schemaBreaks(was, is, use).length > 0),
    ).toEqual(broken);
  });
});
