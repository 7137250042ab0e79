import fc from 'fast-check';
import { fromJsonLines, toJsonLines } from './lines';

it('writes ordinary JSON, and reads both that and JSON on one line', () =>
  fc.assert(
    fc.asyncProperty(
      fc.dictionary(fc.string(), fc.option(fc.jsonValue(), { nil: undefined })),
      async value => {
        const [plain, lines] = [
          JSON.stringify(value),
          await toJsonLines(value),
        ];
        expect(JSON.stringify(JSON.parse(lines))).toBe(plain);
        for (const text of [plain, lines])
          expect(JSON.stringify(await fromJsonLines(text))).toBe(plain);
      },
    ),
    { seed: 15 },
  ));
