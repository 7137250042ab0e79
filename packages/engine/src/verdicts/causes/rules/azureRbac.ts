import type { Family } from '../types';
import { grantOnly, refusedBy, ROLLBACK, toSecurity } from './advice';
import { check, known } from './shell';

export const azureRbac: Family = {
  authority: 'azure-rbac',
  actor: 'platform',
  details: [
    /[Tt]he client '(?<identity>[^']{1,256})'/,
    /\bappid=(?<identity>[\w-]{1,64})/,
    /(?:with object id '|\boid=)(?<subject>[\w-]{1,64})/,
    // The missing permission is on the linked scope, although the message names that scope second.
    /does not have (?:authorization|permission) to perform action(?:\(s\))? '(?<action>[^']{1,256})' (?:over|on the linked) scope(?:\(s\))? '(?<target>[^']{1,1024})'/,
    /perform action '(?<action>[^']{1,256})'(?: (?:over|on|at) scope '(?<target>[^']{1,1024})')?/,
    /Action: '(?<action>[^']{1,256})' Resource: '(?<target>[^']{1,1024})'/,
    /[Pp]rincipal \[(?<identity>[\w-]{1,64})\] does not have required RBAC permissions to perform action \[(?<action>[^\]]{1,256})\]/,
  ],
  complete: facts => {
    const group = /\/resourcegroups\/([^/]+)/i.exec(facts.target ?? '')?.[1];
    const subscription = /^\/subscriptions\/([^/]+)/i.exec(
      facts.target ?? '',
    )?.[1];
    return {
      ...facts,
      scope: group
        ? `resource group ${group}`
        : subscription && `subscription ${subscription}`,
    };
  },
  summary: refusedBy('Azure'),
  likelyCauses: [
    'No role assigned to the caller covers this action at this scope.',
    'The role was assigned in the last few minutes, and has not taken effect.',
    'The SDK picked up another identity, such as that of the node.',
  ],
  commands: ({ identity, subject }) => [
    check(
      "List the caller's roles",
    )`az role assignment list --assignee=${known(subject ?? identity, 'principal')} --all --output=table`,
    check(
      'See which identity and subscription are in use',
    )`az account show --output=table`,
  ],
  fix: grantOnly('by assigning the narrowest role that has it'),
  escalate: toSecurity('To have a role assigned or a policy changed.'),
  rollback: ROLLBACK.ifIdentityChanged,
  rules: [
    {
      signs: [
        /does not have (?<action>(?:secrets|keys|certificates|storage) \w{1,32}) permission on key vault '(?<target>[\w-]{1,64})/,
        /\bForbiddenByPolicy\b/,
      ],
      cause:
        'The key vault uses access policies, and none gives the caller this permission.',
      commands: ({ target }) => [
        check(
          "Read the vault's access policies",
        )`az keyvault show --name=${known(target, 'vault')} --query=properties.accessPolicies`,
      ],
      fix: grantOnly('in an access policy for the caller'),
    },
    {
      signs: [
        /because of the deny assignment|DenyAssignmentAuthorizationFailed|DenyAssignmentId: '?[\da-f]{8}/,
      ],
      cause: 'A deny assignment blocks this, whatever roles the caller has.',
      fix: 'Make the change through whatever manages the resource and owns the deny assignment.',
    },
    {
      signs: [/RequestDisallowedByPolicy/],
      actor: undefined,
      cause:
        'An Azure Policy assignment forbids the resource as it is defined.',
      commands: () => [
        check(
          'List the policies in force',
        )`az policy assignment list --disable-scope-strict-match --output=table`,
      ],
      fix: 'Change the resource to meet the policy, or ask for an exemption. A role changes nothing.',
      rollback: ROLLBACK.ifManifestChanged,
    },
    {
      signs: [/\bLinkedAuthorizationFailed\b|on the linked scope/],
      cause:
        'The caller lacks a permission on another resource that this one refers to.',
    },
    {
      signs: [
        /Caller is not authorized to perform action on resource/,
        /\bForbiddenByRbac\b/,
      ],
      cause:
        "No role assignment gives the caller this action on the key vault's contents.",
      fix: grantOnly('with a data role such as Key Vault Secrets User'),
    },
    {
      signs: [
        /AuthorizationPermissionMismatch|not authorized to perform this operation using this permission/,
      ],
      cause:
        'The caller has no data role on the storage account. Roles that manage the account do not reach its data.',
      fix: 'Assign the narrowest data role, such as Storage Blob Data Reader, on the one container or queue.',
    },
    {
      signs: [/Authorization_RequestDenied/],
      cause: 'The caller lacks a Microsoft Graph permission or directory role.',
      fix: 'Have an administrator consent to the one Graph permission that this call needs.',
    },
    {
      signs: [
        /does not have authorization to perform action/,
        /\bAuthorizationFailed\b/,
        /does not have required RBAC permissions to perform action/,
        /claim\(s\) are required to perform this operation/,
      ],
    },
    {
      signs: [/\bForbidden\b|(?:status|code)\W{0,3}403\b/i],
      context:
        /\.vault\.azure\.net|management\.azure\.com|autorest\/azure|Azure\.RequestFailedException/,
      isWeak: true,
    },
  ],
};
