import type { Rule } from '../types';
import { ROLLBACK, toOwner } from './advice';

const GITHUB_API =
  /api\.github\.com|docs\.github\.com\/(?:en\/)?(?:enterprise[\w@.-]{0,20}\/)?rest|\/api\/v3\/(?:repos|orgs)\/|\bGitHub (?:API|error|returned|responded)|\bgh: |\boctokit\b|\bgithub\.GithubException/i;

const status = (code: number) =>
  String.raw`(?<![\w./-])(?<!\w:)${code}(?![\w/-]|\.\d)`;
const NOT_FOUND = status(404);
const INVALID = `${status(422)}|Validation Failed|Unprocessable (?:Entity|Content)`;
const HOOK = String.raw`\b(?:web)?hooks?\b`;

const both = (first: string, second: string) =>
  new RegExp(
    `(?:${first}).{0,300}?(?:${second})|(?:${second}).{0,300}?(?:${first})`,
    'i',
  );

const HIDDEN = {
  id: 'not-found-or-hidden',
  escalate: toOwner("To have the app's or token's access changed."),
  rollback: ROLLBACK.ifCredentialChanged,
};

/** No rule has an actor, since a repository and its token may be the requester's as well as the platform's. */
export const GIT_HOST_FAILURES: Rule[] = [
  {
    id: 'github-request-invalid',
    signs: [both(HOOK, INVALID)],
    context: GITHUB_API,
    summary: 'GitHub refuses the webhook as invalid (422).',
    fix: "Check that the webhook's URL can be reached from the internet, and that the repository has neither the same webhook nor too many.",
    rollback: ROLLBACK.ifManifestChanged,
  },
  {
    id: 'github-request-invalid',
    // A taken name has a cause of its own.
    signs: [new RegExp(`(?:${INVALID})(?!.{0,300}already[ _]exists)`, 'i')],
    context: GITHUB_API,
    summary: 'GitHub refuses the content of a request as invalid (422).',
    fix: 'Correct the field that GitHub names under "errors" in its response. If the call creates a webhook, check that its URL can be reached from the internet and is not registered already.',
    rollback: ROLLBACK.ifManifestChanged,
  },
  {
    ...HIDDEN,
    signs: [both(HOOK, NOT_FOUND)],
    context: GITHUB_API,
    authority: 'github',
    summary:
      "GitHub answers 404 for a repository's webhooks, as it does when the caller may not manage them.",
    fix: "Give the app or token the Webhooks permission on this repository, or admin:repo_hook. If it has that, check the repository's name and that the webhook exists.",
  },
  {
    ...HIDDEN,
    signs: [
      new RegExp(NOT_FOUND),
      /Could not resolve to an? (?:Repository|Organization)/,
      /HttpError\W{1,3}Not Found|"message": ?"Not Found"/,
    ],
    context: GITHUB_API,
    authority: 'github',
    summary:
      'GitHub answers "not found", which it also does for what the caller may not see.',
    fix: 'Check the name, then that the app or token covers this repository and has the permission that the call needs.',
  },
  {
    ...HIDDEN,
    signs: [
      /\b404 (?:Project|Group) Not Found|\bTF401019\b|Could not resolve to a Repository/i,
      /\b(?:remote|ERROR|fatal): repository (?:'[^']{1,400}' )?not found|: repository not found/i,
      /(?:not (?:be )?found|does(?: not|n't) exist),? or (?:you |the \w{1,20} )?(?:do(?:es)?(?: not|n't) have|lacks?|may not have|(?:are|is) not authori[sz]ed)/i,
      /\bNotAuthorizedOrNotFound\b|may not have access to this repository/,
      both(
        String.raw`gitlab|bitbucket|\/api\/v4\/(?:projects|groups)\/`,
        `${NOT_FOUND}\\W{1,14}(?:404 )?Not Found`,
      ),
    ],
    authority: 'unknown',
    summary:
      'The service answers "not found", which it also does for what the caller may not see.',
    fix: "Check the name, then that the caller's credential covers it and has the permission that the call needs.",
  },
];
