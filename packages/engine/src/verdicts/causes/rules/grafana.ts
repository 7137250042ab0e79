import type { Family } from '../types';
import { notAcceptedBy, refusedBy, ROLLBACK, toOwner } from './advice';

export const grafana: Family = {
  authority: 'grafana',
  actor: 'platform',
  summary: refusedBy('Grafana'),
  fix: ({ action = 'the one permission that this call needs' }) =>
    `Give the caller's Grafana service account a role with ${action}.`,
  escalate: toOwner("To have the service account's role or token changed."),
  rollback: ROLLBACK.ifIdentityChanged,
  rules: [
    {
      signs: [
        /Permissions needed: (?<action>(?:(?:any|all) of )?[a-z][\w.-]{0,63}:[\w.:-]{0,62}\w(?:, [a-z][\w.-]{0,63}:[\w.:-]{0,62}\w){0,9})/,
        /You'll need additional permissions to perform this action/,
      ],
      cause: "The caller's role in Grafana lacks a permission.",
    },
    {
      signs: [
        /"messageId": ?"(?:api-key\.(?:invalid|expired|revoked)|auth\.unauthorized)"/,
        /\[(?:GET|POST|PUT|PATCH|DELETE) \/[^\]]{1,200}\] ?\[401\] ?\w{0,80} ?\{"message": ?"(?:[Ii]nvalid API key|Expired API key|Unauthorized)/,
      ],
      summary: notAcceptedBy('Grafana'),
      cause: 'The token is wrong, has expired or was revoked.',
      fix: 'Give the caller a new service account token.',
      rollback: ROLLBACK.ifCredentialChanged,
    },
  ],
};
