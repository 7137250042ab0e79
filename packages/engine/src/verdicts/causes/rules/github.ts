import type { Family } from '../types';
import { notAcceptedBy, refusedBy, ROLLBACK, toOwner } from './advice';

const ON_GITHUB = /github/i;

/** No rule has an actor, since an app or a token may be the requester's as well as the platform's. */
export const github: Family = {
  authority: 'github',
  details: [
    /(?:\/repos\/|(?<!api\.)github\.com[/:])(?<target>[\w-]{1,39}\/[\w.-]{0,99}[\w-])/,
  ],
  complete: facts => ({
    ...facts,
    target: facts.target?.replace(/\.git$/, ''),
  }),
  summary: refusedBy('GitHub'),
  fix: 'Give the caller the one permission that this call needs, on this repository.',
  escalate: toOwner("To have the app, token or repository's rules changed."),
  rollback: ROLLBACK.ifCredentialChanged,
  rules: [
    {
      signs: [/Resource not accessible by integration/],
      cause:
        "The GitHub App's installation, or the workflow's token, lacks a permission.",
    },
    {
      signs: [/Resource not accessible by personal access token/],
      cause: 'The token lacks a permission, or does not cover the repository.',
    },
    {
      signs: [
        /protected by organization SAML enforcement|has enabled or enforced SAML SSO/,
      ],
      cause: "The credential is not authorised for the organisation's sign-on.",
      fix: 'Authorise the token or key for the organisation.',
    },
    {
      signs: [/organization has an IP allow list enabled/],
      cause: "The caller's address is not on the organisation's allow list.",
      fix: "Add the caller's outgoing address to the allow list.",
      rollback: ROLLBACK.no,
    },
    {
      signs: [/\bGH0(?:06|13): |Repository rule violations found/],
      cause: "A branch's protection or a ruleset forbids this change.",
      fix: 'Make the change in a pull request that meets the rules.',
      rollback: ROLLBACK.no,
    },
    {
      signs: [
        /Permission to (?<target>[\w-]{1,39}\/[\w.-]{1,104}) denied to (?<identity>[\w[\]-]{1,64})/,
        /Write access to repository not granted|Must have admin rights to Repository/,
        /refusing to allow an? [\w ]{1,30} to create or update workflow/,
      ],
      cause: "The caller's access to the repository does not cover this.",
    },
    {
      signs: [
        /\bBad credentials\b|A JSON web token could not be decoded|Invalid username or (?:token|password)|Support for password authentication was removed/,
      ],
      context: ON_GITHUB,
      summary: notAcceptedBy('GitHub'),
      cause: "The token or the app's key is wrong, has expired or was revoked.",
      fix: 'Give the caller a new token or key.',
    },
  ],
};
