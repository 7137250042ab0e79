/* eslint-disable jest/no-export -- Several test files share this table runner. */
import { createRedactor } from '../../../../util/redaction/redact';
import { explanationOf, readError } from '../../readError';

const redact = createRedactor();

export const explain = (message: string) =>
  explanationOf(readError(message, redact, []).matches[0]);

export const ACCOUNT = 'system:serviceaccount:kiln:glazer';

export const forbidden = (object: string, request: string, user = ACCOUNT) =>
  `${object} is forbidden: User "${user}" cannot ${request}`;

/** A message, its authority, a part of its cause if it gives one, and some of its fields. */
export type Case = [string, string, string?, object?];

export function itExplains(cases: Case[]) {
  it.each(cases.map(row => [row[0], row] as const))(
    '%s',
    (message, [, authority, cause, fields]) => {
      const answer = explain(message);
      expect(answer).toMatchObject({
        authority,
        rbacWillNotFix: !['kubernetes-rbac', 'unknown'].includes(authority),
        ...fields,
      });
      expect(answer.cause ?? '').toContain(cause ?? '');
      expect(JSON.stringify(answer)).not.toContain('undefined');
    },
  );
}
