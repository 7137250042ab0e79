// A comparison that missed a break would leave every other test here green.
import path from 'node:path';
import { suiteScratch } from 'api-readiness-test-support';
import ts from 'typescript';
import { schemaBreaks } from './__testUtils__/schemaBreaks';
import { TypeComparison } from './__testUtils__/TypeComparison';
import { valueBreaks } from './__testUtils__/valueBreaks';

const scratch = suiteScratch();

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

describe('TypeComparison', () => {
  const cases = [
    ['() => { a: 1 }', '() => { a: 1; b: 1 }', false],
    ['() => "a"[]', '() => ("a" | "b")[]', false],
    ['() => "a" | "b"', '() => string', false],
    ['(a: string) => void', '(a: string, b?: 1) => number', false],
    ['(a: { b: 1 }) => void', '(a: { b: 1; c?: 1 }) => void', false],
    ['() => Promise<{ a?: 1; b: 1 }>', '() => Promise<{ b: 1 }>', true],
    ['() => { a: 1 }', '() => { a?: 1 }', true],
    ['() => "a" | "b"', '() => "a"', true],
    ['() => Record<string, string>', '() => Record<string, number>', true],
    ['(a: string) => void', '(a: number) => void', true],
    ['(a?: string) => void', '(a: string) => void', true],
    ['(a: string) => void', '(a: string, b: 1) => void', true],
    ['(a: { b: 1 }) => void', '(a: { b: 1; c: 1 }) => void', true],
    ['(a: { b?: 1 }) => void', '(a: { b: 1 }) => void', true],
  ];
  let breaksOf;

  beforeAll(() => {
    const source = cases
      .map(([was, is], index) => `let v${index}: [${was}, ${is}];`)
      .join('\n');
    const file = path.join(scratch.folder({ 'cases.ts': source }), 'cases.ts');
    const options = { strict: true, lib: ['lib.es5.d.ts'], types: [] };
    const program = ts.createProgram([file], options);
    const checker = program.getTypeChecker();
    breaksOf = index => {
      const { declarationList } = program.getSourceFile(file).statements[index];
      const [was, is] = declarationList.declarations[0].type.elements.map(
        checker.getTypeFromTypeNode,
      );
      return new TypeComparison(checker).breaks([{ name: 'f', was, is }]);
    };
  });

  it.each(cases.map((one, index) => [...one, index]))(
    'from %s to %s is a break: %s',
    (_was, _is, isBreak, index) => {
      expect(breaksOf(index).length > 0).toBe(isBreak);
    },
  );
});
