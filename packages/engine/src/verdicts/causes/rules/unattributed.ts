import type { Family } from '../types';
import { ROLLBACK, toOwner, toPlatform } from './advice';
import { check } from './shell';

/** Denials whose source is not given, or is none of the known authorities. */
export const unattributed: Family = {
  authority: 'unknown',
  summary:
    'This looks like a denial, but the message does not say who refused.',
  likelyCauses: [
    'The credential is missing or expired, or belongs to another identity than the one intended.',
    'The service that was called does not give the caller this permission.',
    'A proxy, gateway or service mesh on the way refused the request.',
  ],
  commands: () => [
    check(
      "See which service account the caller's pod uses",
    )`kubectl get pod '<pod>' --namespace='<namespace>' --output=jsonpath='{.spec.serviceAccountName}'`,
  ],
  fix: 'Widen nothing yet. Find the address that was called and the whole response, which show who refused.',
  escalate: toOwner(
    'Once you know which service answered, with the time and any request ID.',
  ),
  rollback: ROLLBACK.cannotTell,
  rules: [
    {
      signs: [/\bRBAC: access denied/],
      summary: 'A proxy, probably of a service mesh, refused the request.',
      cause:
        "This is Envoy's wording for an authorisation policy, and has nothing to do with Kubernetes roles.",
      commands: () => [
        check(
          "List the mesh's policies",
        )`kubectl get authorizationpolicies.security.istio.io --all-namespaces`,
      ],
      fix: "Admit this one caller in the destination's authorisation policy.",
    },
    {
      signs: [
        /Access denied for user '(?<identity>[^']{1,128})'@/,
        /command denied to user '(?<identity>[^']{1,128})'@/,
      ],
      summary: ({ identity }) =>
        `A MySQL or MariaDB server refused ${identity}.`,
      likelyCauses: [
        'The password is wrong.',
        'The account does not exist for this host, or lacks a grant.',
      ],
      fix: 'Check the password, then have the one missing privilege granted.',
    },
    {
      signs: [/This request is not authorized to perform this operation\./],
      summary:
        'Azure Storage refused the request, in words that it uses for both its firewall and its permissions.',
      likelyCauses: [
        "The account's firewall does not admit the caller's network.",
        'The shared access signature does not cover this operation.',
      ],
      fix: "Check the account's network rules and private endpoint before changing any role.",
    },
    {
      signs: [/Permission denied \((?:publickey|password|gssapi)/],
      summary: "An SSH server did not accept the caller's key.",
      likelyCauses: [
        'The key is not registered for this account or repository.',
        'The client offered another key, or none.',
      ],
      fix: 'Register the public key for this one account or repository.',
    },
    {
      signs: [
        /bind: permission denied|listen EACCES|bind\(\) to \S{1,64} failed \(13/,
      ],
      summary: 'The operating system did not let the process listen on a port.',
      cause: 'Ports below 1024 need a privilege that the process lacks.',
      fix: 'Listen on a higher port, and map it in the Service.',
      escalate: undefined,
    },
    {
      signs: [/Error from server \(Forbidden\)|\bis forbidden\b/],
      isWeak: true,
      likelyCauses: [
        'Kubernetes RBAC does not allow the request.',
        'Admission control refused the object.',
      ],
      fix: 'Find the rest of the message: what follows "is forbidden" tells RBAC from admission control.',
      escalate: toPlatform('If the whole message cannot be found.'),
    },
    {
      signs: [
        /forbidden|denied|\bdeny\b|unauthori[sz]ed|unauthenticated|(?<!method ?)not ?(?:authori[sz]ed|authenticated|permitted|allowed)|\bprohibited/i,
        /(?<![\w./-])(?<!(?:line|port|after) )(?<!\w:)40[13](?![\w/-]|\.\d)|(?:code|status)["']?[:=] ?40[13]\b/i,
        /(?:insufficient|missing|no|lacks?|not have(?: the)?|not enough|required)[ _](?:\w{1,20} )?(?:permission|privilege|scope|access\b|rights)|not accessible by/i,
        /(?:authentication|authori[sz]ation|auth|login|logon)[ _]?(?:is )?(?:fail|required|error|exception)|(?:failed|unable) to (?:authenticate|authori[sz]e|log ?in|assume)|could not read Username/i,
        /(?:invalid|bad|wrong|incorrect|expired|missing|revoked)[ _](?:\w{1,12} )?(?:credential|password|token|api[ _]?key|grant\b|client\b|audience|subject|jwt)|(?:token|jwt|credentials?|session) (?:is |has |have |are )?(?:expired|invalid|revoked)/i,
      ],
      isWeak: true,
    },
    {
      signs: [/could not get secret data from provider/],
      isWeak: true,
      summary:
        'External Secrets could not read from its store, and this message does not say why.',
      likelyCauses: [
        'The key does not exist in the store.',
        "The store refuses the SecretStore's identity, or cannot be reached.",
      ],
      commands: () => [
        check(
          "Read the store's own error",
        )`kubectl events --for=externalsecret/'<name>' --namespace='<namespace>' --types=Warning`,
      ],
      fix: "Widen nothing yet. Explain the ExternalSecret's Warning event, which has the store's own error.",
    },
  ],
};
