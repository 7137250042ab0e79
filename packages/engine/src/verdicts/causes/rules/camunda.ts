import type { Family } from '../types';
import {
  grantOnly,
  notAcceptedBy,
  refusedBy,
  ROLLBACK,
  toOwner,
} from './advice';
import { check } from './shell';

const FROM_CAMUNDA = /camunda|zeebe/i;

export const camunda: Family = {
  authority: 'camunda',
  details: [
    /The user with id '(?<identity>[^']{1,256})'/,
    /'(?<action>[A-Z_]{1,64})' permission on resource '(?<target>[^']{1,256})'/,
  ],
  summary: refusedBy('Camunda'),
  likelyCauses: [
    'No authorisation gives the client this permission.',
    "The client's token lacks the scope, or is for another tenant.",
  ],
  commands: () => [
    check(
      "On Camunda 8, see whether the gateway accepts the client's credentials",
    )`zbctl status --address='<gateway>'`,
  ],
  fix: grantOnly('in an authorisation for this user or client'),
  escalate: toOwner('If an authorisation or a client has to change.'),
  rollback: ROLLBACK.ifIdentityChanged,
  rules: [
    {
      signs: [
        /Insufficient permissions to perform operation '(?<action>\w{1,64})' on resource '(?<target>\w{1,64})'/,
        /Unauthorized to perform operation '(?<action>[A-Z_]{1,64})' on resource '(?<target>[A-Z_]{1,64})'/,
        /The user with id '[^']{1,256}' does not have (?:one of the following permissions|'\w{1,64}' permission)/,
      ],
      cause:
        'No authorisation gives the caller this permission on this resource.',
    },
    {
      signs: [/not assigned to (?:this|the) tenant|tenant is not authorized/],
      context: /camunda|zeebe|Expected to /i,
      cause: 'The caller is not assigned to the tenant.',
      fix: 'Assign the client to that one tenant.',
    },
    {
      signs: [
        /camunda\.bpm\.engine\.AuthorizationException|ENGINE-03029|Command '\w{1,64}' rejected with code '(?:FORBIDDEN|UNAUTHORIZED)'/,
      ],
    },
    {
      signs: [
        /UNAUTHENTICATED|Unauthori[sz]ed|(?:code|status)\W{1,3}401\b|Failed to parse bearer token/i,
      ],
      context: FROM_CAMUNDA,
      isWeak: true,
      summary: notAcceptedBy('Camunda'),
      likelyCauses: [
        'The client ID or secret is wrong, or was rotated.',
        'The token has expired, or is for another audience.',
      ],
      fix: "Check the client's ID, secret, audience and token address.",
      rollback: ROLLBACK.ifCredentialChanged,
    },
    {
      signs: [
        /PERMISSION_DENIED|PermissionDenied|\bForbidden\b|(?:code|status)\W{1,3}403\b/,
      ],
      context: FROM_CAMUNDA,
      isWeak: true,
    },
  ],
};
