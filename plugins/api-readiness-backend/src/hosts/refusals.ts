import { redactBuiltIn } from 'api-readiness-engine';
import { nextStep } from 'backstage-plugin-api-readiness-common/internal';
import { z } from 'zod';
import { HostError, OPERATOR } from './HostError';
import type { HostProject } from './project';

const MAX_QUOTED = 300;
const OWNER = 'Owner of the repository';
/** GitLab redirects reads of a project that has moved, and refuses writes. */
const MOVED = /not allowed for moved projects/i;
const UNSIGNED = /verified signatures|must be signed/i;
const PROTECTED = /protected|rule violation|reference update failed/i;
/** GitLab gives this message both for a protected branch and for an insufficient role. */
const NOT_INTO_BRANCH = /not allowed to push into this branch/i;

const words = z.union([z.string(), z.array(z.string())]).catch([]);
const errorSchema = z.object({
  message: words,
  error_description: words,
  errors: z.array(z.object({ message: words })).catch([]),
});

/** The host's error message, redacted and truncated. */
function quote(body: string): string {
  let error;
  try {
    error = errorSchema.parse(JSON.parse(body));
  } catch {
    return '';
  }
  const { message, error_description: description, errors } = error;
  const text = [message, description, ...errors.map(e => e.message)].flat();
  return redactBuiltIn(text.join(': '))
    .replace(/\s+/g, ' ')
    .slice(0, MAX_QUOTED);
}

export const appNotInstalled = ({ name }: HostProject) =>
  new HostError(
    `the portal's GitHub App is not installed on ${name}, or is suspended`,
    false,
    nextStep(OWNER, `install the portal's GitHub App on ${name}.`),
  );

interface Refusal {
  status: number;
  text: string;
  isWrite: boolean;
  isUsersToken: boolean;
}

/** Says what a host's refusal means, and who acts. */
export function explainRefusal(
  { hostName: host, name }: HostProject,
  { status, text, isWrite, isUsersToken }: Refusal,
): HostError {
  const hostMessage = quote(text);
  const answer = `${host} answered ${status}${hostMessage && `, "${hostMessage}"`}`;
  const token = isUsersToken ? 'your token' : "the portal's token";
  const permanent = (cause: string, who: string, action: string) =>
    new HostError(`${cause} (${answer})`, false, nextStep(who, action));

  if (status >= 500) return new HostError(answer, true);
  if (status === 401)
    return permanent(
      `${token} is not valid`,
      isUsersToken ? 'Requester' : OPERATOR,
      isUsersToken
        ? `sign in to ${host} again.`
        : `renew the credentials of the ${host} integration.`,
    );
  if (MOVED.test(hostMessage))
    return permanent(
      `${name} has moved`,
      OPERATOR,
      "put the project's new URL in the configuration.",
    );
  if (UNSIGNED.test(hostMessage))
    return permanent(
      `${name} requires signed commits, and the portal's commit is not signed`,
      OWNER,
      "exempt the portal's branches from that rule. GitHub signs only the commits of a GitHub App.",
    );
  if (!isWrite && (status === 403 || status === 404))
    return permanent(
      `${name} or the requested item in it does not exist, or ${token} cannot read it`,
      isUsersToken ? OWNER : OPERATOR,
      isUsersToken
        ? `give the requester access to ${name}.`
        : "check the repository's URL, and that the integration may read it.",
    );
  if (isWrite && PROTECTED.test(hostMessage))
    return permanent(
      `a rule of ${name} protects the new branch`,
      OWNER,
      'allow the portal to create branches for its pull requests.',
    );
  if (NOT_INTO_BRANCH.test(hostMessage))
    return permanent(
      `${token} cannot push to ${name}, or the new branch is protected`,
      OWNER,
      "give the token's user a role that may push to that branch.",
    );
  // GitHub hides a lack of access behind a 404.
  if (status === 403 || status === 404)
    return permanent(
      `${token} cannot push to ${name}, or open pull requests there`,
      isUsersToken ? OWNER : OPERATOR,
      `give ${isUsersToken ? 'the requester' : 'the integration'} write access to ${name}.`,
    );
  return new HostError(
    answer,
    false,
    nextStep(OWNER, `find out why ${host} refuses the request.`),
  );
}
