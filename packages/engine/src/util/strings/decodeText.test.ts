import fc from 'fast-check';
import { decodeFile, decodeText } from './decodeText';

const options = { seed: 11, numRuns: 200 };

const utf16 = (text: string) => Buffer.from(text, 'utf16le');
const join = (...parts: (string | number[])[]) =>
  Buffer.concat(parts.map(part => Buffer.from(part)));

describe('decodeFile', () => {
  it('gives the same text however it was saved', () => {
    fc.assert(
      fc.property(
        fc.array(fc.string({ unit: 'grapheme' })),
        fc.constantFrom('\n', '\r\n', '\r'),
        (rest, end) => {
          const lines = ['id: \ufffd', ...rest];
          const marked = `\ufeff${lines.join(end)}`;
          for (const bytes of [
            join(lines.join(end)),
            join(marked),
            utf16(marked),
            utf16(marked).swap16(),
          ])
            expect(decodeFile(bytes)).toEqual({ text: lines.join('\n') });
        },
      ),
      options,
    );
  });

  it.each([
    ['a stray byte', join('ü\r\n', [0xfc], 'ü'), 'ü\n\ufffdü', 'UTF-8'],
    [
      'a stray byte after a real U+FFFD',
      join('\ufeff\ufffd\n', [0xfc]),
      '\ufffd\n\ufffd',
      'UTF-8',
    ],
    [
      'a character that is cut off',
      join('a\n', [0xef, 0xbf]),
      'a\n\ufffd',
      'UTF-8',
    ],
    ['a lone surrogate', utf16('\ufeffü\n\ud800ü'), 'ü\n\ufffdü', 'UTF-16LE'],
    [
      'half a code unit',
      utf16('\ufeffü\nü').swap16().subarray(0, -1),
      'ü\n\ufffd',
      'UTF-16BE',
    ],
  ])('loses only %s, and names its line', (_, bytes, text, encoding) => {
    expect(decodeFile(bytes)).toEqual({
      text,
      problem: {
        line: 2,
        message: expect.stringContaining(`not valid ${encoding}.`),
      },
    });
  });

  it('refuses UTF-16 without a byte order mark, but not one zero byte', () => {
    for (const bytes of [utf16('# 設計\n'), utf16('a: 1').swap16()])
      expect(() => decodeFile(bytes)).toThrow('without a byte order mark');
    expect(decodeFile(join('a\0b'))).toEqual({ text: 'a\0b' });
  });
});

describe('decodeText', () => {
  it('takes any bytes', () => {
    fc.assert(
      fc.property(
        fc.constantFrom<number[]>([], [0xff, 0xfe], [0xfe, 0xff]),
        fc.uint8Array({ maxLength: 200 }),
        (mark, bytes) => {
          expect(decodeText(join(mark, [...bytes]))).not.toMatch(
            /\r|\p{Surrogate}/u,
          );
        },
      ),
      options,
    );
  });
});
