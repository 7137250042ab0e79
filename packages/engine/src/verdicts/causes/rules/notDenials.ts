import type { Family } from '../types';
import { ROLLBACK, toOwner } from './advice';

const describeNonDenial = (what: string): string =>
  `This is not a denial, but ${what}.`;

const INVALID = {
  summary: describeNonDenial('a validation error'),
  cause: 'The request itself is not valid, whoever sends it.',
  fix: 'Correct the field that the message names.',
  rollback: ROLLBACK.ifManifestChanged,
};
const NOT_FOUND = {
  summary: describeNonDenial('a report that something was not found'),
  cause: 'The thing asked for does not exist there, or not yet.',
  fix: 'Check its name, its namespace or region, and that it has been created.',
};
const CONFLICT = {
  summary: describeNonDenial('a conflict'),
  cause: 'Another writer changed, created or holds the object.',
  fix: 'Read the object again and retry, as controllers do by themselves. If it goes on, find the other writer.',
};

export const notDenials: Family = {
  authority: 'none',
  summary: describeNonDenial('another kind of failure'),
  fix: 'Remove the cause that the message names.',
  rollback: ROLLBACK.cannotTell,
  rules: [
    {
      signs: [
        /rate[ _-]?limit(?:ed|er| ?exceeded| reached|s? hit)|(?:secondary|exceeded (?:a|the|your)|pull) rate limit|Rate exceeded|Throttl(?:ing|ed)|Too ?Many ?Requests|RequestLimitExceeded|\bSlowDown\b|(?:code|status|error|HTTP)\W{1,3}429\b/i,
      ],
      summary: describeNonDenial('a rate limit'),
      cause:
        'The caller sent more requests than it is allowed, which some services report as 403.',
      fix: 'Wait for the limit to reset, then call less often and back off between tries.',
      escalate: toOwner('If ordinary use needs a higher limit.'),
    },
    {
      signs: [
        /Quota ?exceeded|RESOURCE_EXHAUSTED|LimitExceeded|Quota '[^']{1,128}' exceeded|exceeding approved .{1,80}?quota/i,
      ],
      summary: describeNonDenial('a service limit'),
      cause: 'A quota of the service is used up.',
      fix: 'Use less, or ask for a higher quota.',
      escalate: toOwner('If ordinary use needs a higher quota.'),
    },
    {
      ...CONFLICT,
      signs: [
        /the object has been modified|Operation cannot be fulfilled on|Apply failed with \d{1,4} conflict|Error from server \((?:Conflict|AlreadyExists)\)/,
      ],
    },
    {
      ...INVALID,
      signs: [
        /" is invalid: |Error from server \((?:Invalid|BadRequest)\)|: (?:Required|Invalid|Unsupported|Duplicate) value\b|strict decoding error|error validating data|field is immutable/,
        /\b(?:spec|metadata|data)[\w.[\]-]{0,200}: Forbidden: /,
      ],
    },
    {
      ...NOT_FOUND,
      signs: [
        /Error from server \(NotFound\)|no matches for kind|[a-z] "[\w.:-]{1,253}" not found/,
      ],
    },
    {
      signs: [/would violate PodSecurity/],
      summary: describeNonDenial('a Pod Security warning'),
      cause:
        'The pod breaks a level that the namespace warns about. Its pods will be refused if that level is enforced.',
      fix: "Set the listed fields in the pod's security context.",
    },
    {
      signs: [/Vault is sealed/],
      summary: describeNonDenial('a sealed Vault'),
      cause: 'Vault answers nobody until it is unsealed.',
      fix: 'Have Vault unsealed.',
      escalate: toOwner('At once.'),
      rollback: ROLLBACK.no,
    },
    {
      ...NOT_FOUND,
      signs: [
        /not ?found|does not exist|\bNoSuch[A-Z]|no such file|could not find the requested resource/i,
      ],
      isWeak: true,
      // Some services say this of what the caller may not see.
      isInconclusive: true,
    },
    { ...CONFLICT, signs: [/already ?exists|\bconflict/i], isWeak: true },
    {
      ...INVALID,
      signs: [
        /\bValidation(?:Error|Exception| failed)|InvalidParameter|Unprocessable|Bad ?Request|unknown field/i,
      ],
      isWeak: true,
    },
    {
      signs: [
        /deadline ?exceeded|timed out|Internal ?(?:Server )?Error|Service ?Unavailable|Bad Gateway|Gateway Time-?out/i,
      ],
      isWeak: true,
      // A controller that may not list a kind times out too.
      isInconclusive: true,
      summary: describeNonDenial('a timeout or a fault in the server'),
      likelyCauses: [
        'The server, or something that it depends on, is slow or down.',
      ],
      fix: "Retry, and look at the server's health.",
      escalate: toOwner('If it goes on.'),
    },
  ],
};
