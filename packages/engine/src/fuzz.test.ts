import fc from 'fast-check';
import { stringify } from 'yaml';
import { datesIn } from './strings/dates';
import { decodeText } from './strings/decodeText';
import { createReplacer } from './regex/patterns';
import { createRedactor } from './redaction/redact';
import { parseYaml } from './yaml/parseYaml';

const options = { seed: 11, numRuns: 200 };

describe('for any input', () => {
  it('decodeText gives the same text however it was saved', () => {
    const lines = fc.array(fc.string({ unit: 'grapheme' }));
    fc.assert(
      fc.property(
        lines,
        fc.constantFrom('\n', '\r\n', '\r'),
        fc.constantFrom('', '\ufeff'),
        (rest, end, mark) => {
          const saved = mark + ['id:', ...rest].join(end);
          const wide = () => Buffer.from(saved, 'utf16le');
          for (const bytes of [Buffer.from(saved), wide(), wide().swap16()])
            expect(decodeText(bytes)).toBe(['id:', ...rest].join('\n'));
        },
      ),
      options,
    );
  });

  it('decodeText and the redactor take any bytes', () => {
    const redact = createRedactor(['x\\w*']);
    fc.assert(
      fc.property(fc.uint8Array({ maxLength: 200 }), bytes => {
        expect(redact(decodeText(bytes))).not.toMatch(/[x\r]/);
      }),
      options,
    );
  });

  it('a configured pattern replaces what JavaScript would', () => {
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
          expect(createReplacer(pattern)(input, '#')).toBe(
            input.replace(new RegExp(pattern, 'g'), match => match && '#'),
          );
        },
      ),
      { ...options, numRuns: 1000 },
    );
  });

  it('datesIn reads a day in each spelling', () => {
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
      options,
    );
  });

  it('parseYaml reads back what was written, with aliases', () => {
    fc.assert(
      fc.property(fc.array(fc.jsonValue({ maxDepth: 3 })), generated => {
        const value = JSON.parse(JSON.stringify(generated));
        const { documents, errors } = parseYaml(stringify([value, value]));
        expect([errors, documents[0].value]).toEqual([[], [value, value]]);
      }),
      options,
    );
  });
});
