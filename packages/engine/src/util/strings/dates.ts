const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const MONTH =
  '(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\\.?';
const DAY = '(\\d{1,2})(?:st|nd|rd|th)?';

const monthNumber = (name: string) =>
  MONTHS.indexOf(name.slice(0, 3).toLowerCase()) + 1;

type YearMonthDay = [number, number, number];

const SPELLINGS: [string, (parts: string[]) => YearMonthDay | undefined][] = [
  ['(\\d{4})[-/.](\\d{1,2})[-/.](\\d{1,2})', ([y, m, d]) => [+y, +m, +d]],
  [
    `${DAY}[ -](?:of )?${MONTH},?[ -](\\d{4})`,
    ([d, m, y]) => [+y, monthNumber(m), +d],
  ],
  [`${MONTH} ${DAY},? (\\d{4})`, ([m, d, y]) => [+y, monthNumber(m), +d]],
  ['(\\d{1,2})\\.(\\d{1,2})\\.(\\d{4})', ([d, m, y]) => [+y, +m, +d]],
  [
    '(\\d{1,2})[-/](\\d{1,2})[-/](\\d{4})',
    ([a, b, y]) => {
      if (+a > 12 || +a === +b) return [+y, +b, +a];
      // 03/04/2026 may be March or April, so it is not guessed.
      return +b > 12 ? [+y, +a, +b] : undefined;
    },
  ],
];

const READERS = SPELLINGS.map(([source, read]) => ({
  pattern: new RegExp(`^${source}$`, 'i'),
  read,
}));

/** The source of a pattern, without groups, for a date in any spelling. Use it with the `i` flag. */
export const DATE_PATTERN = `(?<![\\w.])(?:${SPELLINGS.map(([source]) => source.replace(/\((?!\?)/g, '(?:')).join('|')})(?!\\d)`;
const ANY_DATE = new RegExp(DATE_PATTERN, 'gi');

function toIsoDate(written: string): string | undefined {
  const [parts] = READERS.flatMap(({ pattern, read }) => {
    const match = pattern.exec(written);
    return match ? [read(match.slice(1))] : [];
  });
  if (!parts) return undefined;
  const [year, month, day] = parts;
  const date = new Date(Date.UTC(year, month - 1, day));
  const isReal = date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return isReal ? date.toISOString().slice(0, 10) : undefined;
}

/** Every unambiguous date in the text, as YYYY-MM-DD. */
export function datesIn(text: string | undefined): string[] {
  return (text?.match(ANY_DATE) ?? []).flatMap(
    written => toIsoDate(written) ?? [],
  );
}
