import { createReplacer, type Replacer } from '../regex/patterns';

/** Replaces the secrets in a text. @public */
export type Redactor = (text: string) => string;

const MARK = '[redacted]';

// Every pattern starts at a fixed prefix or at the start of a run, so that none is quadratic.
const TOKENS: RegExp[] = [
  /(?<![\w-])eyJ[\w-]{6,}\.[\w-]{6,}\.[\w-]*/g,
  /gl(?:sa|c)_[\w+/=-]{16,}/g,
  /(?:gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{20,}|glpat-[\w-]{20,})/g,
  /(?<![A-Z0-9])(?:AKIA|ASIA)[A-Z0-9]{16}(?![A-Z0-9])/g,
];

/** The first group says what the secret is, and stays. */
const LABELLED: RegExp[] = [
  // "Bearer authentication failed" is prose: a token has a digit, or is longer than a word.
  /(\bbearer(?:[ \t]{1,8}|%20))(?=[\w.~+/=-]{20}|[\w.~+/=-]{0,19}\d)[\w.~+/=-]{8,}/gi,
  /(\bauthorization\W{1,6}(?:basic|token)[ \t]{1,8})[\w+/=-]{8,}/gi,
  /((?:secret[_-]?access[_-]?key|session[_-]?token|x-amz-security-token)\W{1,6})[\w+/=%]{30,}/gi,
  /(:\/\/[^\s:/@]{0,256}:)[^\s/]{1,1024}(?=@)/g,
];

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

// A run of base64, which `base64` and YAML may have wrapped into lines.
const BASE64_RUN =
  /[\w+/-]{40,}(?:(?:[\r\n]|\\[nr]){1,2}[ \t]{0,40}[\w+/-]{4,})*={0,2}/g;
// How PKCS#8, PKCS#1, SEC1 and OpenSSH private keys start once their PEM header is gone.
const BARE_KEY =
  /^(?:MII[\w+/]{3}IBA[ADQ]|MIGHAgEAMBMG|MC4CAQAwBQYD|MHcCAQEE|b3BlbnNzaC1rZXkt)/;

function encodesPem(run: string, layers = 2): boolean {
  const joined = run.replace(/\s|\\[nr]/g, '');
  // Text may be glued to the front of the run, so each of base64's four alignments is tried.
  return [0, 1, 2, 3].some(offset => {
    const decoded = Buffer.from(joined.slice(offset), 'base64').toString(
      'latin1',
    );
    if (/-----(?:BEGIN|END) /.test(decoded)) return true;
    return (
      layers > 1 &&
      (decoded.match(BASE64_RUN) ?? []).some(inner =>
        encodesPem(inner, layers - 1),
      )
    );
  });
}

const PUBLIC_PEM =
  /-----BEGIN (CERTIFICATE(?: REQUEST)?|(?:RSA )?PUBLIC KEY)-----[A-Za-z0-9+/=\s]*-----END \1-----/g;

/** Text that only looks like a credential. Masking it does no harm, but refusing it would. */
const LOOKALIKES = [
  // A URL whose password is filled in later.
  /(?<=:)(?:\$\(\w{1,128}\)|\$\{[\w.:-]{1,128}\}|\$[A-Z_]{1,128}|\{\{[^{}@]{1,128}\}\})(?=@)/g,
  // A port, and an address in the query.
  /:\d{2,5}(?=\?[\w-]{1,64}=)/g,
  /(?<=\bbearer )\(?(?:OAuth ?2(?:\.0)?|RFC-?\d{4})(?![\w+/=-]|\.\w)/gi,
];

/** Certificates and public keys are redacted like any PEM block, but a request may rightly hold one. @public */
export function holdsSecret(text: string, redact: Redactor): boolean {
  const decoded = /^[A-Za-z0-9+/=\s]+$/.test(text)
    ? Buffer.from(text, 'base64').toString('latin1')
    : '';
  const rest = [PUBLIC_PEM, ...LOOKALIKES].reduce(
    (left, harmless) => left.replace(harmless, ''),
    decoded.includes('-----BEGIN ') ? decoded : text,
  );
  return redact(rest) !== rest;
}

/** A pattern for account numbers would also match inside a digest, and pins would stop comparing. */
function redactOutsideDigests(text: string, replace: Replacer): string {
  return text
    .split(/(sha256:[0-9a-f]{12,64})/)
    .map((part, index) => (index % 2 === 1 ? part : replace(part, MARK)))
    .join('');
}

/**
 * Makes a redactor for the built-in kinds of secret, and for `patterns`.
 *
 * @throws SyntaxError if a pattern is not a regular expression.
 * @public
 */
export function createRedactor(patterns: readonly string[] = []): Redactor {
  const configured = patterns.map(createReplacer);
  return text => {
    let result = redactPem(text).replace(BASE64_RUN, run =>
      BARE_KEY.test(run) || encodesPem(run) ? MARK : run,
    );
    for (const pattern of LABELLED)
      result = result.replace(pattern, `$1${MARK}`);
    for (const pattern of TOKENS) result = result.replace(pattern, MARK);
    return configured.reduce(redactOutsideDigests, result);
  };
}
