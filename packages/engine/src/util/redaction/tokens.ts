// Tokens that are recognised by their format, or by the authentication scheme before them.
import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import { MARK, maskRanges } from './mark';

// What secretlint lacks, or matches only when it is whole.
// Every pattern starts at a fixed prefix or at the start of a run, so that none is quadratic.
const TOKENS: RegExp[] = [
  /gl(?:sa|c)_[\w+/=-]{16,}/g,
  /(?:gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{20,}|glpat-[\w-]{20,})/g,
  /(?<![A-Z0-9])(?:AKIA|ASIA)[A-Z0-9]{16}(?![A-Z0-9])/g,
  /(?<![\w-])(?:AIza[\w-]{35}(?![\w-])|ya29\.[\w-]{40,}|GOCSPX-[\w-]{28})/g,
  /(?<![\w-])gl(?:dt|rt|ptt|cbt|oas|agent)-(?=[a-z_-]{0,40}[A-Z])[\w-]{20,}/g,
];

/** The first group is the scheme or label, and is kept. */
const SCHEMES: RegExp[] = [
  // "Bearer authentication failed" is prose: a token has a digit, or is longer than a word.
  /(\bbearer(?:[ \t]{1,8}|%20))(?=[\w.~+/=-]{20}|[\w.~+/=-]{0,19}\d)[\w.~+/=-]{8,}/gi,
  /(\bauthorization\W{1,6}(?:basic|token|api-?key|ssws|splunk)[ \t]{1,8})[\w+/=-]{8,}/gi,
  /((?:secret[_-]?access[_-]?key|session[_-]?token|x-amz-security-token)\W{1,6})[\w+/=%]{30,}/gi,
  /(:\/\/[^\s:/@]{0,256}:)[^\s/]{1,1024}(?=@)/g,
];

/** These secretlint rules are skipped: they read files, obey comments in the text, or match names and placeholders. */
const NOT_TOKENS =
  /-(?:aws|gcp|basicauth|privatekey|database-connection-string|filter-comments)$/;

type Range = readonly [number, number];
interface Scanner {
  create(
    context: {
      createTranslator(): () => void;
      report(finding: { range: Range }): void;
    },
    options: object,
  ): { file(source: { content: string }): void };
}

// secretlint's runner is asynchronous, but its rules for tokens are not, so they are called directly.
let reported: Range[] = [];
const scanners = (rules as unknown as (Scanner & { meta: { id: string } })[])
  .filter(rule => !NOT_TOKENS.test(rule.meta.id))
  .map(rule =>
    rule.create(
      {
        createTranslator: () => () => {},
        report: ({ range }) => reported.push(range),
      },
      {},
    ),
  );

// The rules see one word of bounded length at a time, so time is linear whatever their patterns are.
const WORD = /[\w+/=.:-]{20,2048}/g;
// Some rules would match a name, such as `xoxb-bot-token`. A real token has a long random part.
const RANDOM_PIECE = /(?<![A-Za-z\d])(?=[a-z]{0,64}[A-Z\d])[A-Za-z\d]{10}/;

function redactVendorTokens(content: string): string {
  if (!RANDOM_PIECE.test(content)) return content;
  reported = [];
  for (const scanner of scanners) scanner.file({ content });
  return maskRanges(
    content,
    reported.filter(range => RANDOM_PIECE.test(content.slice(...range))),
  );
}

export function redactTokens(text: string): string {
  let result = text;
  for (const pattern of SCHEMES) result = result.replace(pattern, `$1${MARK}`);
  for (const pattern of TOKENS) result = result.replace(pattern, MARK);
  return result.replace(WORD, redactVendorTokens);
}
