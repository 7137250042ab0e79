/** A fenced code block, in which mentions, embeds and quick actions such as GitLab's /merge do nothing. @public */
export function markdownFence(text: string, language = 'text'): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce(
    (longest, run) => Math.max(longest, run.length),
    2,
  );
  const fence = '`'.repeat(longestRun + 1);
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

/** Escapes text as one line of Markdown that mentions nobody and closes no issue. @public */
export function markdownText(text: string): string {
  return withoutHostSyntax(text)
    .replace(/\s+/g, ' ')
    .replace(/[\\`*_[\]<>#!|~&$]/g, '\\$&');
}

/** Inline code, so that a name or a digest can be copied exactly. @public */
export function markdownCode(text: string): string {
  return `\`${text.replace(/[`\s]+/g, ' ')}\``;
}

const JOINER = '\u2060';
/** Matches the start of a mention, an issue reference or a skip-CI directive. A joiner after it disables it. */
const HOST_SYNTAX =
  /@(?!\u2060)|[#!](?=\d)|\bGH-(?=\d)|\[(?=(?:skip|ci|no|actions)[ _-])|\bskip-(?=checks)/gi;
/** The first letter of a keyword, such as "fixes", that closes the issue named after it. */
const CLOSING_WORD =
  /\b[cfri](?=(?:los(?:e[sd]?|ing)|ix(?:e[sd]|ing)?|esolv(?:e[sd]?|ing)|mplement(?:s|ed|ing)?):?\s+(?:issues?\s+)?\S{0,200}?(?:\/|#|-\u2060?\d))/gi;

/** Disables mentions, issue references and CI directives by inserting an invisible word joiner. */
export function withoutHostSyntax(text: string): string {
  return text
    .replace(HOST_SYNTAX, `$&${JOINER}`)
    .replace(CLOSING_WORD, `$&${JOINER}`);
}
