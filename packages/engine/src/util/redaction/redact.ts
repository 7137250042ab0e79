import { decodings, replaceBase64 } from './base64';
import { holdsBinaryKey } from './binaryKeys';
import { createPatternRedactor } from './configured';
import { redactHexKeys } from './hexKeys';
import { redactLabelled, type Strictness } from './labels';
import { MARK } from './mark';
import { redactTextKeys } from './textKeys';
import { redactTokens } from './tokens';

/** Replaces the secrets in a text. @public */
export type Redactor = (text: string) => string;

/** Raise this whenever the built-in rules find more, so that stored text is redacted again. */
export const BUILT_IN_RULES_VERSION = 1;

/** How many nested layers of base64 are decoded. */
const LAYERS = 3;

function encodesSecret(
  joined: string,
  layers: number,
  strictness: Strictness,
): boolean {
  return decodings(joined).some(bytes => {
    if (holdsBinaryKey(bytes)) return true;
    const text = bytes.toString('latin1');
    if (!/[ -~\s]{24}/.test(text)) return false;
    return (
      /-----(?:BEGIN|END) /.test(text) ||
      redactLayers(text, layers - 1, strictness) !== text
    );
  });
}

function redactLayers(
  text: string,
  layers: number,
  strictness: Strictness,
): string {
  const plain = redactHexKeys(redactTextKeys(text));
  const decoded =
    layers > 0
      ? replaceBase64(plain, joined =>
          encodesSecret(joined, layers, strictness) ? MARK : undefined,
        )
      : plain;
  return redactLabelled(redactTokens(decoded), strictness);
}

const MAX_CACHED_LENGTH = 64;
const MAX_CACHED = 1000;

/** Remembers the short texts that hold no secret. An estate repeats a few reasons and schema words many times. */
function skippingClean(redact: Redactor): Redactor {
  const clean = new Map<string, string>();
  return text => {
    const known = clean.get(text);
    if (known !== undefined) return known;
    const result = redact(text);
    if (result === text && text.length <= MAX_CACHED_LENGTH) {
      if (clean.size >= MAX_CACHED) clean.clear();
      // A substring would keep its whole document in memory.
      const copy = structuredClone(text);
      clean.set(copy, copy);
    }
    return result;
  };
}

/** The built-in rules alone. All that a verdict depends on uses these, so that no configured pattern changes a verdict. */
export const redactBuiltIn: Redactor = skippingClean(text =>
  redactLayers(text, LAYERS, 'ordinary'),
);

const redactWeak = skippingClean(text => redactLabelled(text, 'error'));

/** As `redactBuiltIn`, but of the labelled values it masks only passwords. */
export const redactCertain: Redactor = text =>
  redactLayers(text, LAYERS, 'certain');

/** Text that only looks like a credential. Masking it does no harm, but refusing it would. */
const LOOKALIKES = [
  // Only the header lines. The body is still checked for a private key.
  /-----(?:BEGIN|END) (?:(?:NEW |TRUSTED )?CERTIFICATE(?: REQUEST)?|(?:[A-Z0-9]{1,8} )?PUBLIC KEY(?: BLOCK)?|X509 CRL|(?:DH|EC) PARAMETERS|(?:PGP|SSH) SIGNATURE|PGP SIGNED MESSAGE)-----/g,
  // A URL whose password is filled in later.
  /(?<=:)(?:\$\(\w{1,128}\)|\$\{[\w.:-]{1,128}\}|\$[A-Z_]{1,128}|\{\{[^{}@]{1,128}\}\}|<[\w-]{1,64}>|\{\w{1,64}\}|%[sv]|\*{3,64}|x{3,64})(?=@)/g,
  // A port followed by a query that holds an email address, which looks like `user:password@`.
  /:\d{2,5}(?=\?[\w-]{1,64}=)/g,
  /(?<=\bbearer )\(?(?:OAuth ?2(?:\.0)?|RFC-?\d{4})(?![\w+/=-]|\.\w)/gi,
];

function withoutLookalikes(text: string, layers: number): string {
  const opened = replaceBase64(text, joined => {
    const inner = (layers > 0 ? decodings(joined) : [])
      .map(bytes => bytes.toString('latin1'))
      .find(decoded => /-----BEGIN |[a-z]{4}:\/\//.test(decoded));
    return inner && withoutLookalikes(inner, layers - 1);
  });
  return LOOKALIKES.reduce(
    (left, harmless) => left.replace(harmless, ''),
    opened,
  );
}

/** Whether a text holds a real secret. Certificates and public keys are redacted like any PEM block, but a request may hold one. @public */
export function holdsSecret(text: string, redact: Redactor): boolean {
  if (redact(text) === text) return false;
  const rest = withoutLookalikes(text, LAYERS);
  return redact(rest) !== rest;
}

const configuredPatterns = new WeakMap<Redactor, Redactor>();

/** Only the configured patterns of a redactor from `createRedactor`. They are for free text. */
export const patternsOf = (redact: Redactor): Redactor =>
  configuredPatterns.get(redact) ?? (text => text);

/**
 * Makes a redactor for the built-in kinds of secret, and for `patterns`.
 *
 * @throws SyntaxError if a pattern is not a regular expression.
 * @public
 */
export function createRedactor(patterns: readonly string[] = []): Redactor {
  const configured = createPatternRedactor(patterns);
  const redact: Redactor = text => configured(redactBuiltIn(text));
  configuredPatterns.set(redact, configured);
  return redact;
}

/** For a controller's or a server's message. Weak values are masked too, because there they are real credentials, and not examples. */
export function redactError(text: string, redact = redactBuiltIn): string {
  return redactWeak(redact(text));
}
