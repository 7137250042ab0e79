import {
  markdownFence,
  markdownText,
  type PreparedRequest,
} from 'backstage-plugin-api-readiness-common/internal';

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
          `- **${code}**: ${markdownText(path ? `${path}: ${message}` : message)}`,
      )
      .join('\n');
  return [
    ...(list(true)
      ? [
          "### Overridden by the API's owner",
          list(true),
          'Their reason:',
          markdownFence(overrideReason),
        ]
      : []),
    ...(list(false) ? ['### Warnings', list(false)] : []),
  ];
}
