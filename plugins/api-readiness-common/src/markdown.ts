/** In a fence, text mentions nobody, embeds nothing and runs no quick action such as GitLab's /merge. @public */
export function markdownFence(text: string, language = 'text'): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce(
    (longest, run) => Math.max(longest, run.length),
    2,
  );
  const fence = '`'.repeat(longestRun + 1);
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

/** One line of text that stays text in Markdown. It mentions nobody, and closes no issue. @public */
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
/** What makes GitHub or GitLab mention somebody, refer to an issue or skip CI, up to where a joiner breaks it. */
const HOST_SYNTAX =
  /@(?!\u2060)|[#!](?=\d)|\bGH-(?=\d)|\[(?=(?:skip|ci|no|actions)[ _-])|\bskip-(?=checks)/gi;
/** A word that closes the issue whose URL or key follows. */
const CLOSING_WORD =
  /\b[cfri](?=(?:los(?:e[sd]?|ing)|ix(?:e[sd]|ing)?|esolv(?:e[sd]?|ing)|mplement(?:s|ed|ing)?):?\s+(?:issues?\s+)?\S{0,200}?(?:\/|#|-\u2060?\d))/gi;

/** Text that does nothing in a commit message or a pull request. It looks the same, since a joiner is invisible. */
export function withoutHostSyntax(text: string): string {
  return text
    .replace(HOST_SYNTAX, `$&${JOINER}`)
    .replace(CLOSING_WORD, `$&${JOINER}`);
}
