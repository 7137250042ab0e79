// A value under a secret's label: in connection strings, queries, JSON, YAML, Go's formats, flags and headers.
import { MARK, maskRanges } from './mark';
import {
  isPasswordLabel,
  isSecretInError,
  isSecretValue,
  isPlaceholder,
  kindOfLabel,
  LABEL_ENDINGS,
  looksGenerated,
  type LabelKind,
  type Position,
} from './values';

/**
 * Which labelled values are masked. The last two are for text that the ordinary rules have already redacted.
 *
 * - `certain`: only passwords, since another value may be a name.
 * - `ordinary`: values that look like secrets.
 * - `error`: weak values too.
 * - `any`: every value, even in prose such as "the password is x". For a clause that advice quotes.
 */
export type Strictness = 'certain' | 'ordinary' | 'error' | 'any';

const QUOTE = String.raw`\\{0,8}["']`;
const BREAK = String.raw`(?:\s|\\{1,8}[nr]){1,80}`;
const SEPARATORS = [
  // An environment variable, as Kubernetes lists them.
  String.raw`(?<pair>(?:${QUOTE})?(?:,|,?${BREAK})(?:${QUOTE})?value(?:${QUOTE})?: ?)`,
  String.raw`(?<block>: [|>]-?${BREAK})`,
  String.raw`(?:${QUOTE}\]?)?(?<equals>=(?![=>])|%3D| {1,40}(?::=|=>?) {1,8}|=>)`,
  String.raw`(?:${QUOTE} ?)?(?<colon>:[ \t]{0,40})(?:Invalid value: )?`,
  String.raw`(?<element>>)(?=[^<\s]{1,256}<\/)`,
  String.raw`(?<is> is )`,
  String.raw`(?<space>${QUOTE}, ?(?=${QUOTE})| {1,8})`,
];
const LABELLED = new RegExp(
  String.raw`(?:${LABEL_ENDINGS})(?=[\s\\"':=>,%])`,
  'gi',
);
// Go prints the values of a header or a query as a list.
const SEPARATOR = new RegExp(
  String.raw`(?:${SEPARATORS.join('|')})(?:\[\]string\{|\[(?!redacted))?(?<quote>${QUOTE})?`,
  'iy',
);
// A value without quotes ends at a space, or at the next pair.
const BARE =
  /\{[^{}\n]{1,128}\}(?=;|$)|(?:[^\s"'`\\&;,<]|\\(?![\\nrt"'])|<(?!\/)|[&;,](?![\s"'\\]|$|[\w .-]{1,40}[=:])){1,256}/y;
const REST = /[^\s"'`\\&;,]*/y;
const LONGEST_QUOTED = 8192;

/** The whole label whose last word ends at `end`, and the text before it. */
function labelAt(text: string, end: number) {
  let start = end;
  while (start > 0 && end - start < 80 && /[\w.-]/.test(text[start - 1]))
    start--;
  // The letter of an escaped line break is not part of the label.
  if (text[start - 1] === '\\') start++;
  return {
    label: text.slice(start, end),
    before: text.slice(Math.max(start - 40, 0), start),
  };
}

function quotedEnd(text: string, start: number, quote: string) {
  const rest = text.slice(start, start + LONGEST_QUOTED);
  let at = rest.indexOf(quote);
  while (at > 0 && rest[at - 1] === '\\' && rest[at - 2] !== '\\')
    at = rest.indexOf(quote, at + 1);
  return at < 0 ? undefined : start + at;
}

function bareEnd(text: string, start: number): number {
  BARE.lastIndex = start;
  const [value = ''] = BARE.exec(text) ?? [];
  if (/^\{.*\}$/.test(value)) return start + value.length;
  // Closing punctuation is not part of the value.
  let { length } = value;
  while (length > 0 && '.:)]}'.includes(value[length - 1])) length--;
  return start + length;
}

type Groups = Partial<Record<string, string>>;

/** How the value relates to its label. Undefined if the two words are only adjacent. */
function positionOf(
  { pair, block, equals, colon, space, quote }: Groups,
  { label, before }: ReturnType<typeof labelAt>,
  value: string,
  after: string,
): Position | undefined {
  const endsLine = /^(?:$|[\r\n]|\\+[nr]| +#)/.test(after);
  if (space) {
    if (/^--?[a-z]/i.test(label) && !value.startsWith('-'))
      return quote ? 'field' : 'prose';
    // SQL.
    return label === 'PASSWORD' && quote?.endsWith("'") ? 'field' : undefined;
  }
  if (equals?.startsWith(' ') && !quote) return endsLine ? 'field' : 'prose';
  if (equals) return 'assigned';
  if (pair || block || !colon) return 'field';
  // A part of an ARN, a user name or a path; an image's tag; a port.
  if (
    colon === ':' &&
    !quote &&
    /^(?:v?\d+\.\d|\d{1,5}(?:$|\/)|latest$)/.test(value)
  )
    return undefined;
  if (/\S:$|\/$/.test(before) && !quote) return undefined;
  // The next prefix in a chain of wrapped errors, such as `oauth2: `.
  if (!quote && value.length < 8 && after.startsWith(': ')) return undefined;
  const startsLine = /(?:^|\n|\\n)[ \t-]*$/.test(before);
  const isInStructure = colon === ':' && /[[{]/.test(before);
  return quote || isInStructure || (startsLine && endsLine) ? 'field' : 'prose';
}

/** The label's kind, if a value that follows it in this way can be a secret. */
function kindToMask(
  label: string,
  { is, space, quote }: Groups,
  strictness: Strictness,
): LabelKind | undefined {
  const kind = kindOfLabel(label.replace(/^-+/, ''));
  if (strictness === 'any') {
    if (space && !quote) return undefined;
    return /(?:token|signature|secret[_-]?id)$/i.test(label) ? 'key' : kind;
  }
  if (is || (space && !/^-|^PASSWORD$/.test(label))) return undefined;
  return strictness !== 'certain' || isPasswordLabel(label) ? kind : undefined;
}

/** The range of the secret that follows the label that ends at `at`. */
function secretAfter(
  text: string,
  at: number,
  strictness: Strictness,
): [number, number] | undefined {
  SEPARATOR.lastIndex = at;
  const groups: Groups | undefined = SEPARATOR.exec(text)?.groups;
  if (!groups) return undefined;
  const found = labelAt(text, at);
  let start = SEPARATOR.lastIndex;
  // A cookie's name stays.
  if (/cookie$/i.test(found.label) && !groups.quote)
    start +=
      /^[\w.-]+=(?=[^\s=;])/.exec(text.slice(start, start + 64))?.[0].length ??
      0;
  const kind = kindToMask(found.label, groups, strictness);
  if (!kind) return undefined;
  const closed = groups.quote && quotedEnd(text, start, groups.quote);
  let end = closed || bareEnd(text, start);
  // In a URL-encoded query, the next `&` is encoded too.
  if (groups.equals?.startsWith('%'))
    end = start + text.slice(start, end).split('%26')[0].length;
  const value = text.slice(start, end);
  const after = text.slice(end, end + 24);
  const position = positionOf(groups, found, value, after);
  const isSecret =
    strictness === 'any'
      ? value !== '' && !text.startsWith(MARK, start)
      : position &&
        (strictness === 'error'
          ? isSecretInError(kind, value, position, { ...found, after })
          : isSecretValue(kind, value, position));
  if (!isSecret) return undefined;
  if (closed || value.length < 250) return [start, end];
  REST.lastIndex = end;
  REST.test(text);
  return [start, REST.lastIndex];
}

type Positional = [
  hint: RegExp,
  pattern: RegExp,
  test?: (value: string) => boolean,
];

/** Passwords without a label, recognised by their position. The first group is kept. */
const POSITIONAL: Positional[] = [
  // A URL whose password has a slash that should have been escaped.
  [
    /@/,
    /(:\/\/[\w.-]{1,64}:)(?!(?:\d{1,5}|port)\/)([^\s@/"']{1,64}\/[^\s@"']{0,64})(?=@[\w.-]{1,253}[:/])(?!@sha\d)/g,
  ],
  // Go's MySQL driver.
  [
    /@(?:tcp[46]?\(|unix\(|cloudsql\(|\/\w)/,
    /((?<![^\s"'`=(])[\w.@-]{1,64}:)(?!\/\/)(\S{1,128})(?=@(?:tcp[46]?\(|unix\(|cloudsql\(|\/\w))/g,
  ],
  [/jdbc:oracle:/, /(jdbc:oracle:\w{1,8}:[\w$#]{1,64}\/)([^\s@]{1,128})(?=@)/g],
  [
    /\bcurl /,
    /( (?:-u|--user)[ =]["']?[\w.@-]{1,64}:)(?!\d{1,5}\b)([^\s"']{1,256})/g,
  ],
  [/IDENTIFIED /, /(IDENTIFIED (?:WITH \w{1,40} )?BY ')([^'\n]{1,256})(?=')/g],
];

const POSITIONAL_IN_ERRORS: Positional[] = [
  ...POSITIONAL,
  [
    /authorization/i,
    /(\bauthorization\W{1,8}(?:string\{\\{0,8}")?(?:bearer|basic|token|api-?key) )(?!(?:token|header|auth\w*|scheme|realm|credentials|is)\b)([\w.~+/=-]{1,4096})/gi,
  ],
  [
    /cookie/i,
    /(\bcookie: [^\n]{0,512}?; [\w.-]{0,32}(?:sess|sid)[\w.-]{0,32}=)([^\s;"']{1,4096})/gi,
  ],
  [/\bcurl /, /( (?:-u|--user)[ =]["']?[\w.@-]{1,64}:)(\d{1,256})(?![^\s"'])/g],
  [/[?&]key=/, /([?&]key=)([\w%-]{8,256})/g, looksGenerated],
];

export function redactLabelled(text: string, strictness: Strictness): string {
  const inError = strictness === 'error';
  const ranges: [number, number][] = [];
  let position = 0;
  for (const { index, 0: ending } of text.matchAll(LABELLED)) {
    const range =
      index >= position
        ? secretAfter(text, index + ending.length, strictness)
        : undefined;
    if (!range) continue;
    ranges.push(range);
    position = range[1];
  }
  return (inError ? POSITIONAL_IN_ERRORS : POSITIONAL).reduce(
    (result, [hint, pattern, test]) =>
      hint.test(result)
        ? result.replace(pattern, (all, kept: string, value: string) =>
            isPlaceholder(value, inError) || test?.(value) === false
              ? all
              : kept + MARK,
          )
        : result,
    maskRanges(text, ranges),
  );
}
