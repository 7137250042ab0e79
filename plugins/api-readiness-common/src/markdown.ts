/** In a fence, text mentions nobody, embeds nothing and runs no quick action such as GitLab's /merge. @public */
export function markdownFence(text: string, language = 'text'): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce(
    (longest, run) => Math.max(longest, run.length),
    2,
  );
  const fence = '`'.repeat(longestRun + 1);
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

/** One line of text that stays text in Markdown. A joiner after an at sign keeps it from mentioning anyone. @public */
export function markdownText(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .replace(/[\\`*_[\]<>#!|~&$]/g, '\\$&')
    .replaceAll('@', '@\u2060');
}

/** Inline code, so that a name or a digest can be copied exactly. @public */
export function markdownCode(text: string): string {
  return `\`${text.replace(/[`\s]+/g, ' ')}\``;
}
