import type { Rule } from '../types';
import { ROLLBACK } from './advice';

const FUNCTION = String.raw`[Ff]unction "(?<name>[^"]{1,253})"`;

/** Failures that stop a controller from reconciling every object with the same dependency. */
export const CONTROLLER_FAILURES: Rule[] = [
  {
    id: 'provider-config-missing',
    signs: [
      /\b(?<kind>(?:Cluster)?ProviderConfig)s?\.(?<group>[a-z\d.-]{1,253}) "(?<name>[^"]{1,253})" not found/i,
      /\b(?<kind>(?:Cluster)?ProviderConfig) "(?<name>[^"]{1,253})" (?:not found|does not exist)/i,
    ],
    actor: 'platform',
    summary: 'The {kind} "{name}" does not exist.',
    fix: 'Create the {kind} "{name}" of {group}, or correct its name in the Composition.',
    general: {
      summary: 'A referenced ProviderConfig does not exist.',
      action:
        'Create the ProviderConfig, or correct its name in the Composition.',
    },
  },
  {
    id: 'provider-credentials-missing',
    signs: [
      /cannot (?:get|extract) (?:provider )?credentials(?: secret)?: [^"]{0,200}?\b[Ss]ecrets? "(?<name>[^"]{1,253})" not found/,
    ],
    actor: 'platform',
    summary: `The Secret "{name}", with a provider's credentials, does not exist.`,
    fix: 'Create the Secret "{name}" where the ProviderConfig looks for it.',
    general: {
      summary: "The Secret with its provider's credentials does not exist.",
      action: 'Create the Secret that the ProviderConfig names.',
    },
  },
  {
    id: 'function-missing',
    signs: [
      new RegExp(`${FUNCTION}: cannot find an active FunctionRevision`),
      /\bFunctions?\.pkg\.crossplane\.io "(?<name>[^"]{1,253})" not found/i,
    ],
    actor: 'platform',
    summary: 'No function is installed and active under the name {name}.',
    fix: 'Install the function under the exact name {name}.',
    general: {
      summary: 'A function that its Composition calls is not installed.',
      action: 'Install the function under the name that the Composition uses.',
    },
  },
  {
    id: 'function-unavailable',
    signs: [
      new RegExp(
        `${FUNCTION}: (?:rpc error: code = (?:DeadlineExceeded|Unavailable)|context deadline exceeded|cannot determine gRPC target)`,
      ),
    ],
    overrules: ['network'],
    keepsDiagnosis: true,
    actor: 'platform',
    summary: 'The function {name} does not answer.',
    fix: 'Get the pod of {name} running and reachable, with enough CPU and memory to answer in time.',
    general: {
      summary: 'A function that its Composition calls does not answer.',
      action: "Get the function's pod running and reachable.",
    },
  },
  {
    id: 'webhook-unavailable',
    signs: [
      /failed calling (?:admission )?webhook "(?<name>[^"]{1,253})"/,
      /conversion webhook for (?<name>[a-z\d.-]{1,253})\/\w{1,32}, Kind=\w{1,63} failed: Post /,
    ],
    overrules: ['network'],
    keepsDiagnosis: true,
    actor: 'platform',
    summary: 'The API server gets no answer from the webhook for {name}.',
    fix: 'Get the service behind the webhook for {name} running, reachable and trusted by the API server.',
    general: {
      summary: 'A webhook that the API server must call does not answer.',
      action: "Get the webhook's service running, reachable and trusted.",
    },
  },
  {
    id: 'informer-timeout',
    signs: [/failed waiting for \S{1,200} Informer to sync/],
    authority: 'kubernetes-rbac',
    actor: 'platform',
    summary:
      'A controller timed out listing a kind, most often because RBAC does not let it list and watch that kind.',
    fix: 'Allow the controller list and watch on the kind that its log calls forbidden.',
    rollback: ROLLBACK.ifIdentityChanged,
  },
  {
    id: 'kind-not-served',
    signs: [
      /no matches for kind "(?<kind>\w{1,63})" in (?:version|group) "(?<version>[^"]{1,320})"/,
    ],
    summary: 'The cluster does not serve {kind} in {version}.',
    fix: 'Install what defines {kind} in {version}, or correct that name.',
    general: {
      summary: 'The cluster does not serve a kind that it needs.',
      action: 'Install what defines that kind, or correct its name.',
    },
  },
  {
    id: 'composition-unmatched',
    signs: [
      /no compatible Composition(?:Revision)?s? found/i,
      /\bCompositions?(?:\.apiextensions\.crossplane\.io)? "(?<name>[^"]{1,253})" not found/i,
      /referenced composition is not compatible with this composite resource/i,
    ],
    summary: 'The Composition "{name}" does not exist.',
    fix: 'Install the Composition "{name}", or ask for one that exists.',
    general: {
      summary: 'No Composition matches the request.',
      action:
        "Make the request's compositionRef or compositionSelector match an installed Composition.",
    },
  },
];
