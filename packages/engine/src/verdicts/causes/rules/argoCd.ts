import type { Family, Rule } from '../types';
import { refusedBy, ROLLBACK, toPlatform } from './advice';
import { check, known } from './shell';

const PROJECT = String.raw`project ["']?(?<policy>[a-z\d](?:[a-z\d.-]{0,251}[a-z\d])?)`;

const notInProject = (what: string, list: string, signs: string[]): Rule => ({
  signs: signs.map(sign => new RegExp(`${sign} ${PROJECT}`)),
  summary: ({ policy, target }) =>
    `The Argo CD project ${policy} does not permit the ${what} ${target}.`,
  cause: ({ policy }) => `It is not in the ${list} of the project ${policy}.`,
  commands: ({ policy }) => [
    check('Read the project')`argocd proj get ${known(policy, 'project')}`,
  ],
  fix: ({ policy, target }) =>
    `If it belongs there, add only ${target} to the ${list} of the AppProject ${policy}.`,
});

export const argoCd: Family = {
  authority: 'argo-cd',
  actor: 'platform',
  summary: refusedBy('Argo CD'),
  fix: ({ action = 'this action', target = 'the one object' }) =>
    `If the caller should have this access, allow only ${action} on ${target} in Argo CD's RBAC policy.`,
  escalate: toPlatform("To have a project or Argo CD's policy changed."),
  rollback: ROLLBACK.ifManifestChanged,
  rules: [
    notInProject('kind', 'permitted resources', [
      String.raw`[Rr]esource :?(?<target>(?:[a-z\d.-]{1,253}:)?[A-Z]\w{0,62}) is not permitted in`,
    ]),
    // These values often come from the request, so the requester may be at fault.
    ...[
      notInProject('repository', 'sourceRepos', [
        String.raw`application repo (?<target>\S{1,512}) is not permitted in`,
      ]),
      notInProject('source namespace', 'sourceNamespaces', [
        String.raw`in namespace '(?<target>[a-z\d-]{1,63})' is not permitted to use`,
      ]),
      notInProject('destination', 'destinations', [
        String.raw`application destination (?<target>\{[^}]{1,512}\}) is not permitted in`,
        String.raw`application destination (?<target>server '[^']{0,512}' and namespace '[^']{0,63}') do not match any of the allowed destinations in`,
        String.raw`(?<target>namespace [a-z\d-]{1,63}) is not permitted in`,
      ]),
    ].map(rule => ({ ...rule, actor: undefined })),
    {
      signs: [
        /permission denied: (?<action>(?:applications|applicationsets|clusters|projects|repositories|certificates|accounts|gpgkeys|logs|exec|extensions), [\w*/.-]{1,128}), (?<target>[^\s,]{1,512})(?:, sub: (?<identity>[^\s,]{1,256}))?/,
      ],
      likelyCauses: [
        "No line of Argo CD's RBAC policy gives the caller, or one of its groups, this action.",
        'The object does not exist, which Argo CD reports in the same words.',
      ],
      rollback: ROLLBACK.ifIdentityChanged,
    },
  ],
};
