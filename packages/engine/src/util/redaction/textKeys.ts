// Key material that is written as text: PEM and PGP armour, PuTTY files, age identities, JWTs and JWKs.
import { MARK, maskRanges } from './mark';

const PEM_BEGIN = /-----BEGIN[ +][A-Z0-9 +]{1,60}-----/g;
const PEM_END = /-----END[ +][A-Z0-9 +]{1,60}-----/g;
// What follows the header of a block that was cut off: base64 in lines, real or escaped.
const PEM_BODY =
  /(?:(?:\s|\\+[nr]){0,80}(?:[\w+/=%]{16,}|(?:Proc-Type|DEK-Info): [\w,-]+))*/y;

function redactPem(text: string): string {
  let result = '';
  let position = 0;
  let hasEnd = true;
  for (const begin of text.matchAll(PEM_BEGIN)) {
    if (begin.index < position) continue;
    result += text.slice(position, begin.index) + MARK;
    PEM_END.lastIndex = PEM_BODY.lastIndex = begin.index + begin[0].length;
    hasEnd &&= PEM_END.test(text);
    if (!hasEnd) PEM_BODY.test(text);
    position = (hasEnd ? PEM_END : PEM_BODY).lastIndex;
  }
  return result + text.slice(position);
}

const PRIVATE_END =
  /-----END[ +][A-Z0-9 +]{0,30}PRIVATE[ +]KEY(?:[ +]BLOCK)?-----/g;
const FULL_LINE = 16;
/** A body's last line may be short, and PGP adds a checksum. */
const MAX_SHORT_LINES = 2;

/** Where the base64 that ends this text starts, if there is any. */
function bodyStart(text: string): number | undefined {
  const spaced = text.replace(/\\{1,8}[nr]/g, found =>
    ' '.repeat(found.length),
  );
  const pieces = [...spaced.matchAll(/[\w+/=%]+|\S/g)].reverse();
  let start: number | undefined;
  for (const [count, { index, 0: piece }] of pieces.entries()) {
    if (piece.length >= FULL_LINE) start = index;
    else if (start !== undefined || count >= MAX_SHORT_LINES) break;
  }
  return start;
}

/** A key without its first lines cannot be recognised by its structure, but the rest of it is still secret. */
function redactHeadlessPem(text: string): string {
  const ranges: [number, number][] = [];
  let position = 0;
  for (const { index, 0: line } of text.matchAll(PRIVATE_END)) {
    const start = bodyStart(text.slice(position, index));
    if (start !== undefined)
      ranges.push([position + start, index + line.length]);
    position = index + line.length;
  }
  return maskRanges(text, ranges);
}

const JWT = /(?<![\w-])eyJ[\w-]{6,}\.[\w-]{6,}\.[\w-]*/g;
const AGE = /AGE-(?:SECRET-KEY(?:-PQ)?|PLUGIN-[A-Z0-9]{1,32})-1[A-Z0-9]{40,}/gi;
const PUTTY =
  /(Private-Lines: ?\d{1,4}(?:\s|\\{1,8}[nr]){0,80})(?:[A-Za-z0-9+/]{16,}={0,2})(?:(?:\s|\\{1,8}[nr]){1,80}(?!Private-)[A-Za-z0-9+/=]{4,})*/g;

/** The members of a JWK that its public half lacks. */
export const PRIVATE_JWK_MEMBERS = 'd p q dp dq qi k priv'.split(' ');
const QUOTE = String.raw`(?:\\{0,8}["']|%22)?`;
const JWK_MEMBER = new RegExp(
  String.raw`((?<=^|[^\w-]|\\[nt]|%22)(?:${PRIVATE_JWK_MEMBERS.join('|')})${QUOTE} ?(?:[:=]|%3A)\s{0,40}${QUOTE})[\w+/-]{16,}={0,2}`,
  'gi',
);
const JWK_TYPE = /kty(?:\W|%22|%3A){1,24}(?:RSA|EC|OKP|AKP|oct)\b/i;

export function redactTextKeys(text: string): string {
  const result = redactHeadlessPem(redactPem(text))
    .replace(JWT, MARK)
    .replace(AGE, MARK)
    .replace(PUTTY, `$1${MARK}`);
  return JWK_TYPE.test(result)
    ? result.replace(JWK_MEMBER, `$1${MARK}`)
    : result;
}
