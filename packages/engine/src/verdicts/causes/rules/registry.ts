import type { Family } from '../types';
import { ROLLBACK, toOwner } from './advice';

const REFUSALS = [
  /requested access to the resource is denied|pull access denied|no basic auth credentials|insufficient_scope: authorization failed/,
  /\b(?:UNAUTHORIZED|DENIED): |\b(?:unauthorized: (?:authentication required|unauthorized to access|incorrect username)|denied: denied)/,
  /failed to (?:authorize|fetch (?:anonymous|oauth) token): .{0,600}?\b40[13]\b/,
  /\/v2\/\S{1,400} (?:unexpected status(?: code)?:? |response status code )?40[13]\b/,
];
const PULL =
  /pull|\bimage\b|registry|\/v2\/|oci:\/\/|package (?:digest|descriptor)|unpack package|requested access to the resource/i;

export const registry: Family = {
  authority: 'registry',
  details: [
    /(?:image|reference) "(?<target>[^"\s]{1,512})"/,
    /pull access denied for (?<target>[^\s,]{1,512})/,
    /https?:\/\/(?<target>[\w.:-]{1,253})\/(?:v2\/|(?:[\w/-]{1,40}\/)?token)/,
  ],
  summary: ({ target }) =>
    `A registry refused access${target ? ` to ${target}` : ''}.`,
  likelyCauses: [
    'The repository is private, and no pull secret for it was given.',
    'The name is wrong: registries refuse what does not exist in the same words.',
    'The pull secret has expired, or is in another namespace.',
  ],
  fix: ({ target = 'the repository' }) =>
    `If the name is right, give the workload a pull secret that may read ${target}.`,
  escalate: toOwner('If a valid credential is refused too.'),
  rollback: ROLLBACK.ifManifestChanged,
  rules: [
    {
      signs: REFUSALS,
      context: /unpack package|fetch package|package (?:digest|descriptor)/,
      actor: 'platform',
      fix: ({ target = 'the registry' }) =>
        `If the package's name is right, give it a pull secret for ${target}, in packagePullSecrets or an ImageConfig.`,
    },
    { signs: REFUSALS, context: PULL },
  ],
};
