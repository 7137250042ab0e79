import { nextStep } from 'backstage-plugin-api-readiness-common/internal';
import { createRedactor } from 'api-readiness-engine/internal';
import { z } from 'zod';
import {
  HOST_NAMES,
  parseJson,
  type HostProject,
  type HostRequest,
  type HostResponse,
} from './hostApi';
import { HostError, OPERATOR } from './HostError';

const MAX_QUOTED = 300;
const OWNER = 'Owner of the repository';
const PROTECTED = /protected|rule violation|reference update failed/i;
/** GitLab's words both for a protected branch and for a role that is too low. */
const NOT_INTO_BRANCH = /not allowed to push into this branch/i;

const words = z.union([z.string(), z.array(z.string())]).catch([]);
const errorSchema = z.object({
  message: words,
  error_description: words,
  errors: z.array(z.object({ message: words })).catch([]),
});

/** The host's own words, made safe to show. */
function quote(body: Buffer): string {
  const error = errorSchema.safeParse(parseJson(body)).data;
  if (!error) return '';
  const { message, error_description: description, errors } = error;
  const text = [message, description, ...errors.map(e => e.message)].flat();
  return createRedactor()(text.join(': '))
    .replace(/\s+/g, ' ')
    .slice(0, MAX_QUOTED);
}

/** Says what a host's refusal means, and who acts. */
export function explainRefusal(
  { type, name }: HostProject,
  request: HostRequest,
  { status, body }: HostResponse,
  isUsersToken: boolean,
): HostError {
  const said = quote(body);
  const host = HOST_NAMES[type];
  const answer = `${host} answered ${status}${said && `, "${said}"`}`;
  const token = isUsersToken ? 'your token' : "the portal's token";
  const lasting = (cause: string, who: string, action: string) =>
    new HostError(`${cause} (${answer})`, false, nextStep(who, action));

  if (status >= 500) return new HostError(answer, true);
  if (status === 401)
    return isUsersToken
      ? lasting(
          `${token} is not valid`,
          'Requester',
          `sign in to ${host} again.`,
        )
      : lasting(
          `${token} is not valid`,
          OPERATOR,
          `renew the credentials of the ${host} integration.`,
        );
  if (!request.body && (status === 403 || status === 404))
    return lasting(
      `${name} does not have what was asked for, or ${token} cannot read it`,
      isUsersToken ? OWNER : OPERATOR,
      isUsersToken
        ? `give the requester access to ${name}.`
        : "check the repository's URL, and that the integration may read it.",
    );
  if (request.body && PROTECTED.test(said))
    return lasting(
      `a rule of ${name} protects the new branch`,
      OWNER,
      'allow the branches of pull requests from the portal to be created.',
    );
  if (NOT_INTO_BRANCH.test(said))
    return lasting(
      `${token} cannot push to ${name}, or the new branch is protected`,
      OWNER,
      "give the token's user a role that may push to that branch.",
    );
  // GitHub hides a lack of access behind a 404.
  if (status === 403 || status === 404)
    return lasting(
      `${token} cannot push to ${name}, or open pull requests there`,
      isUsersToken ? OWNER : OPERATOR,
      `give ${isUsersToken ? 'the requester' : 'the integration'} write access to ${name}.`,
    );
  return new HostError(
    answer,
    false,
    nextStep(OWNER, `see why ${host} refuses it.`),
  );
}
