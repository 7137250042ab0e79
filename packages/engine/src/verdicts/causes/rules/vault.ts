import type { Command, Facts, Family, Rule } from '../types';
import {
  notAcceptedBy,
  refusedBy,
  ROLLBACK,
  SERVICE_ACCOUNT_SUBJECT,
  toSecurity,
  workloadChecks,
} from './advice';
import { check, known } from './shell';

// Azure's Key Vault and Ansible's are other products.
const FROM_VAULT =
  /Error making API request|\bhvac\b|\/v1\/auth\/|\{ ?"errors": ?\[ ?"|(?<!key[ _-]?|ansible[ -]|backup )vault(?!\.azure)|openbao/i;

function loginChecks(facts: Facts): (Command | undefined)[] {
  const mount = /^auth\/([\w/-]+)\/login/.exec(facts.target ?? '')?.[1];
  return [
    check(
      'See whom the role admits',
    )`vault read ${`auth/${known(mount, 'mount')}/role/<role>`}`,
    ...workloadChecks(facts).slice(0, 1),
  ];
}

const LOGIN: Omit<Rule, 'signs'> = {
  context: FROM_VAULT,
  summary: notAcceptedBy('Vault'),
  commands: loginChecks,
  fix: 'Make the role admit this one service account, namespace and audience, or log in with the role that does.',
};

export const vault: Family = {
  authority: 'vault',
  details: [
    /(?:URL: [A-Z]{3,6}|, on [a-z]{3,6}) https?:\/\/[^\s/]{1,300}\/v1\/(?<target>[\w./@:+-]{0,512}[\w/])/,
    SERVICE_ACCOUNT_SUBJECT,
  ],
  // These paths end in a token.
  complete: facts => ({
    ...facts,
    target: facts.target?.replace(/^(auth\/token\/[\w-]+)\/.*/, '$1'),
  }),
  summary: refusedBy('Vault'),
  likelyCauses: [
    "No policy of the token covers this path. With version 2 of the KV engine, the policy's path needs data/ in it.",
    'The token has expired or was revoked.',
    'The request went to the wrong Vault namespace or mount.',
  ],
  commands: ({ target }) => [
    check(
      "With the caller's token, see what it may do there",
    )`vault token capabilities ${known(target, 'path')}`,
    check("Read the role's policy")`vault policy read '<policy>'`,
  ],
  fix: "Add the one capability that is needed, on this exact path, to the policy of the caller's role.",
  escalate: toSecurity('If a Vault policy or role has to change.'),
  rollback: ROLLBACK.ifIdentityChanged,
  rules: [
    {
      ...LOGIN,
      signs: [/service account name not authorized/],
      context: undefined,
      cause:
        "The role's bound service account names do not include the caller's.",
    },
    {
      ...LOGIN,
      signs: [/namespace not authorized/],
      cause: "The role's bound namespaces do not include the caller's.",
    },
    {
      ...LOGIN,
      signs: [/invalid audience|audience claim does not match/],
      cause: "The token's audience is not the one that the role expects.",
    },
    {
      ...LOGIN,
      signs: [/invalid issuer|claim "iss" is invalid/],
      cause: "The token's issuer is not the one that the auth method expects.",
      fix: "Correct the issuer in the auth method's configuration.",
    },
    {
      ...LOGIN,
      signs: [
        /claim "[^"]{1,64}" does not match any associated bound claim|invalid subject \(sub\) claim/,
      ],
      cause: "The token's claims are not those that the role is bound to.",
    },
    {
      ...LOGIN,
      signs: [/invalid role name|role "[^"]{1,128}" could not be found/],
      cause: 'The role does not exist in this auth method.',
      fix: 'Correct the name of the role or the mount.',
    },
    {
      ...LOGIN,
      signs: [/invalid (?:role or secret|secret|role) id/i],
      cause: 'The AppRole credentials are wrong, used up or expired.',
      fix: 'Issue a new secret ID for the role.',
      rollback: ROLLBACK.ifCredentialChanged,
    },
    {
      ...LOGIN,
      signs: [/missing client token/],
      cause: 'The request had no token. On a login, the mount path is wrong.',
      fix: 'Log in first, at the path where the auth method is mounted.',
    },
    {
      ...LOGIN,
      signs: [/\* (?:invalid|bad) token\b/],
      cause: 'The token has expired or was revoked.',
      fix: 'Log in again, and renew the token before its lease ends.',
      rollback: ROLLBACK.ifCredentialChanged,
    },
    {
      ...LOGIN,
      signs: [
        /\/v1\/auth\/[\w/-]{1,128}\/login\S{0,128} Code: 40[013]/,
        /permission denied, on post \S{1,300}\/login/,
      ],
      likelyCauses: [
        "Vault cannot review the token: its reviewer's token, or the cluster's address or CA, is out of date.",
        'The role does not admit this service account, namespace or audience.',
        'The auth method is mounted at another path, or in another Vault namespace.',
      ],
    },
    {
      signs: [
        /URL: [A-Z]{3,6} \S{1,600} Code: 403\b/,
        /Code: 403\. Errors:/,
        /hvac\.exceptions\.(?:Forbidden|Unauthorized)/,
        /\{ ?"errors": ?\[ ?"(?:\d errors? occurred: \* )?permission denied/,
        /preflight capability check returned 403/,
      ],
    },
    {
      signs: [/permission denied|Status 403|status code:? 403/i],
      context:
        /\bVault(?:Login|Response|Api)?Exception|\b(?:from|to|in|with) Vault\b|\bvault(?:\.read\(|: | (?:login|token|auth|secret|kv))/i,
      isWeak: true,
    },
  ],
};
