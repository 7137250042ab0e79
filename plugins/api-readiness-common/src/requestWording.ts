import { markdownFence, markdownText, withoutHostSyntax } from './markdown';
import type { Proposal } from './schemas/publishing';
import type { PreparedRequest } from './schemas/request';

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

const VERBS = { create: 'Request', edit: 'Edit', delete: 'Delete' };

/** The title and the body of a request's pull request. */
export function describePullRequest(
  prepared: PreparedRequest & Required<Pick<PreparedRequest, 'subject'>>,
  {
    operation,
    estate,
    overrideReason,
    requester = 'a service',
  }: Pick<Proposal, 'operation' | 'estate' | 'overrideReason'> & {
    requester?: string;
  },
): { title: string; description: string } {
  const { kind, namespace, name } = prepared.subject;
  const requestedBy = `Requested by ${markdownText(requester)}`;
  const warnings = describeWarnings(prepared, overrideReason);
  const paragraphs =
    operation === 'delete'
      ? [
          `${requestedBy}, through API Readiness.`,
          `If ${markdownText(estate)} prunes objects that are removed from Git, merging this deletes the instance and its composed resources.`,
        ]
      : [
          `${requestedBy}, and checked against ${markdownText(estate)} by API Readiness.`,
          ...(warnings.length > 0 ? warnings : ['There were no warnings.']),
        ];
  return {
    title: withoutHostSyntax(
      `${VERBS[operation]} ${kind} ${namespace ? `${namespace}/` : ''}${name} on ${estate}`,
    ),
    description: withoutHostSyntax(paragraphs.join('\n\n')),
  };
}
