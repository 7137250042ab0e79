const ESCAPED: Record<string, string> = {
  n: '\n',
  r: '\r',
  t: '\t',
  e: '\u001b',
  '033': '\u001b',
};
const ENTITIES: Record<string, string> = {
  quot: '"',
  ldquo: '"',
  rdquo: '"',
  apos: "'",
  lsquo: "'",
  rsquo: "'",
  lt: '<',
  gt: '>',
  nbsp: ' ',
  amp: '&',
};

// Each layer of JSON doubles the backslashes, so taking the whole run undoes any depth at once.
const ESCAPE =
  /\\+(u[\da-fA-F]{4}|x[\da-fA-F]{2}|033|e(?=\[)|["'/]|(?<!["'][A-Z][A-Z\d]{1,14}\\{1,8})[nrt]|[nrt](?![a-z.]{1,32}\\{0,8}["']))?/g;
const ENTITY = /&(?:amp;){0,4}(?:#(\d{1,5})|#x([\da-f]{1,4})|([a-z]{2,5}));/gi;
const FOLDED_YAML = /(?<!\\)\\\r?\n[ \t]{1,80}(?:\\(?= ))?/g;
// Copying from a terminal often loses the escape character and keeps the rest.
const COLOUR =
  /(?:\p{Cc}|␛|\^\[)(?<![\t\n\r])\[[\d;?]{0,32}[A-Za-z]|\[\d{1,2}(?:;\d{1,3}){0,5}m(?!\])/gu;
const MARGIN = /^[ \t]{0,40}(?:[|>](?=\s|$)[ \t]?){1,4}/gm;
const BOX = /[\u2500-\u257f]/g;
const INVISIBLE = /[\p{Cf}\p{Cs}]/gu;
// CSV and single-quoted YAML escape a quote by doubling it.
const DOUBLED_QUOTES: [RegExp, string][] = [
  [/ ""[\w/][^"]{0,256}""/, '"'],
  [/ ''[\w/][^']{0,256}''/, "'"],
];

function unescapeOne(_run: string, code: string | undefined): string {
  if (code === undefined) return '\\';
  if (/^[ux]/.test(code))
    return String.fromCharCode(parseInt(code.slice(1), 16));
  return ESCAPED[code] ?? code;
}

function decodeEntity(
  entity: string,
  decimal?: string,
  hex?: string,
  name?: string,
): string {
  if (name) return Object.hasOwn(ENTITIES, name) ? ENTITIES[name] : entity;
  return String.fromCharCode(hex ? parseInt(hex, 16) : Number(decimal));
}

/** Removes the escaping and decoration that logs, terminals and web pages add to a message, and keeps its lines. */
export function unwrap(text: string): string {
  const plain = text
    .replace(FOLDED_YAML, '')
    .replace(ENTITY, decodeEntity)
    .replace(ESCAPE, unescapeOne)
    // Either may have been wrapped in the other.
    .replace(ENTITY, decodeEntity)
    .replace(ESCAPE, unescapeOne)
    .replace(COLOUR, '')
    .replace(INVISIBLE, '')
    .replace(/\r\n?/g, '\n')
    .replace(BOX, '')
    .replace(MARGIN, '')
    .replace(/[“”„«»]/g, '"')
    .replace(/[‘’]/g, "'");
  return DOUBLED_QUOTES.reduce(
    (result, [sign, quote]) =>
      sign.test(result) ? result.replaceAll(quote + quote, quote) : result,
    plain,
  );
}

export const onOneLine = (text: string): string =>
  text.replace(/[\s\p{Cc}]+/gu, ' ').trim();

/** The message as its program worded it, on one line with single spaces. */
export function normalise(text: string): string {
  return onOneLine(unwrap(text));
}
