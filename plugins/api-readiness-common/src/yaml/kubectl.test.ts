import { toYaml } from './kubectl';
import { parseYaml } from './parseYaml';

const read = text =>
  parseYaml(text, { asKubectl: true, uniqueKeys: true }).documents[0].value;

// What `kubectl patch --local -o json` gives for each.
const SCALARS = [
  ['0400', 256],
  ['0o400', 256],
  ['-0400', -256],
  ['089', 89],
  ['0X1F', 31],
  ['0b11', 3],
  ['1_000', 1000],
  ['1e3', 1000],
  ['.5', 0.5],
  ['1.', 1],
  ['010.5', 10.5],
  ['yes', true],
  ['n', false],
  ['Off', false],
  ['~', null],
  ...['.', 'e3', '-.', '0x_', '123e456', '12:30', '2026-01-02', 'yEs'].map(
    text => [text, text],
  ),
];

describe('YAML as kubectl reads it', () => {
  it.each(SCALARS)('reads %s as %j, and quotes it as text', (text, value) => {
    expect(read(`v: ${text}`)).toEqual({ v: value });
    expect(read(toYaml({ [text]: text }))).toEqual({ [text]: text });
  });

  it('merges in the order written', () => {
    expect(
      read(`
        base: &base { a: 2, b: 2 }
        above: { a: 1, <<: *base }
        below: { <<: [*base, { b: 3, c: 3 }], a: 1 }`),
    ).toMatchObject({ above: { a: 2, b: 2 }, below: { a: 1, b: 2, c: 3 } });
  });

  it('reads back any text that it wrote', () => {
    let state = 20261226;
    const below = limit => (state = (state * 48271) % 2147483647) % limit;
    const letters = [...'0178xXoObeEny._+-:<#~ \n\t\r\x85'];
    const word = () =>
      Array.from(
        { length: below(5) },
        () => letters[below(letters.length)],
      ).join('');
    for (let run = 0; run < 3000; run++) {
      const value = { [word()]: [word()], last: word() };
      expect(read(toYaml(value))).toEqual(value);
    }
  });
});
