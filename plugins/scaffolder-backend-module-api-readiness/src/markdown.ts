import type { PreparedRequest } from 'backstage-plugin-api-readiness-common';

/** In a fence, text mentions nobody, embeds nothing and runs no quick action such as GitLab's /merge. */
export function fenced(text: string, language = 'text'): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce(
    (longest, run) => Math.max(longest, run.length),
    2,
  );
  const fence = '`'.repeat(longestRun + 1);
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

/** One line of text that stays text. The joiner after "@" keeps it from mentioning anyone. */
export function plain(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .replace(/[\\`*_[\]<>#!|~&$]/g, '\\$&')
    .replaceAll('@', '@\u2060');
}

/** The warnings and the override of a request, as Markdown sections. */
export function describeWarnings(
  { reasons }: PreparedRequest,
  overrideReason = '',
): string[] {
  const list = (overridden: boolean) =>
    reasons
      .filter(reason => (reason.overridden ?? false) === overridden)
      .map(
        ({ code, path, message }) =>
          `- **${code}**: ${plain(path ? `${path}: ${message}` : message)}`,
      )
      .join('\n');
  return [
    ...(list(true)
      ? [
          "### Overridden by the API's owner",
          list(true),
          'Their reason:',
          fenced(overrideReason),
        ]
      : []),
    ...(list(false) ? ['### Warnings', list(false)] : []),
  ];
}
