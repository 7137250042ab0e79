import type { Family, Rule } from '../types';
import {
  grantOnly,
  notAcceptedBy,
  refusedBy,
  ROLLBACK,
  toOwner,
} from './advice';
import { check, known } from './shell';

const OBJECT =
  '(?:table|relation|schema|database|sequence|function|procedure|view|materialized view|tablespace|type|language|large object|foreign table|foreign server|column|index|extension|publication)';

const loginTo = (server: string): Omit<Rule, 'signs'> => ({
  summary: notAcceptedBy(server),
  fix: 'Check the user name, and that the workload has the current password. Restart it if the password was rotated.',
  rollback: ROLLBACK.ifCredentialChanged,
});

export const postgresql: Family = {
  authority: 'postgresql',
  details: [
    /\buser[ =]["'`]?(?<identity>[\w.@$-]{1,128})["'`]?,? database\b/,
    /, database "(?<target>[^"]{1,128})"/,
  ],
  summary: refusedBy('PostgreSQL'),
  likelyCauses: [
    'The role has no grant on the object, or no USAGE on its schema.',
    'Another role created the object, and default privileges do not cover it.',
  ],
  commands: () => [
    check(
      'List the roles and their attributes',
    )`psql --host='<host>' --username='<user>' --dbname='<database>' --command='\du'`,
    check(
      'List the privileges on schemas and tables',
    )`psql --host='<host>' --username='<user>' --dbname='<database>' --command='\dn+' --command='\dp'`,
  ],
  fix: ({ target }) =>
    `Have the owner grant this role the one privilege that it needs on ${target ?? 'the object'}. It does not need to be a superuser.`,
  escalate: toOwner('If a grant, a password or pg_hba.conf has to change.'),
  rollback: ROLLBACK.ifIdentityChanged,
  rules: [
    {
      ...loginTo('PostgreSQL'),
      signs: [
        /password authentication failed for user ["']?(?<identity>(?<=["'])[^"']{1,128}|[\w.@-]{1,128})/,
        /\b28P01\b/,
      ],
      cause: 'The password is wrong, or the role does not exist.',
    },
    {
      ...loginTo('PostgreSQL'),
      signs: [
        /\b(?:PAM|Peer|Ident|LDAP|GSSAPI|certificate|IAM (?:user|service account)) authentication failed for user "(?<identity>[^"]{1,128})"/,
      ],
      cause:
        'The method that pg_hba.conf sets for this connection, such as an IAM token or a certificate, did not accept the caller.',
      fix: 'Use that method. For IAM, make a fresh token for each connection and allow the caller to connect as this one role.',
    },
    {
      signs: [/no pg_hba\.conf entry|pg_hba\.conf rejects/],
      cause:
        'No line of pg_hba.conf admits this host, user and database with this kind of encryption.',
      commands: () => [
        check(
          'As an administrator, read the rules',
        )`psql --host='<host>' --username='<user>' --command='select type, database, user_name, address, auth_method from pg_hba_file_rules'`,
      ],
      fix: 'If the message says no encryption or SSL off, connect with TLS. Otherwise add one line for this user, database and network.',
    },
    {
      ...loginTo('PostgreSQL'),
      signs: [
        /(?:FATAL|pq): role "(?<identity>[^"]{1,128})" (?:does not exist|is not permitted to log in)/,
      ],
      cause: 'The role does not exist, or may not log in.',
      fix: 'Connect as a role that exists and has LOGIN.',
    },
    {
      ...loginTo('PostgreSQL'),
      signs: [
        /fe_sendauth: no password supplied|SCRAM-SERVER-FIRST-MESSAGE: client password must be/,
      ],
      cause: 'The client sent no password.',
    },
    {
      ...loginTo('PostgreSQL'),
      signs: [/FATAL: connection requires a valid client certificate/],
      cause: 'The server demands a client certificate.',
      fix: 'Give the client its certificate and key.',
    },
    {
      signs: [/violates row-level security policy/],
      cause: 'A row-level security policy refuses the row.',
      fix: 'Write rows that the policy admits, or have it extended to this role.',
    },
    {
      signs: [
        new RegExp(
          String.raw`must be owner of (?<target>${OBJECT} [\w.$]{0,127}\w)`,
        ),
      ],
      cause: "Only the object's owner may do this.",
      fix: 'Run it as the role that owns the object.',
    },
    {
      signs: [
        new RegExp(
          String.raw`permission denied for (?<target>${OBJECT} (?:"[^"]{1,128}"|[\w.$]{0,127}\w))`,
        ),
      ],
      cause: ({ target }) => `The role lacks a privilege on ${target}.`,
    },
    {
      signs: [
        /permission denied to (?<action>(?:create|alter|drop|set|grant) (?:extension|database|role|parameter))/,
        /must be superuser|must have CREATEROLE/,
        /InsufficientPrivilege(?:Error)?\b(?!s)|(?:SQL ?STATE|code)\W{1,5}42501\b|\b42501: /i,
      ],
    },
  ],
};

export const redis: Family = {
  authority: 'redis',
  details: [
    /NOPERM User (?<identity>\S{1,128}) has no/,
    /permissions to run the '(?<action>[^']{1,64})' command/,
    /permissions to access the '(?<target>[^']{1,256})' (?:key|channel)/,
  ],
  summary: refusedBy('Redis'),
  commands: ({ identity, action }) => [
    check(
      'As an administrator, see recent refusals',
    )`redis-cli -h '<host>' ACL LOG 10`,
    action
      ? check(
          'Test the command without running it, adding its arguments',
        )`redis-cli -h '<host>' ACL DRYRUN ${known(identity, 'user')} ${known(action.split('|')[0], 'command')}`
      : undefined,
  ],
  fix: grantOnly("in the user's ACL"),
  escalate: toOwner('If an ACL or a password has to change.'),
  rollback: ROLLBACK.ifIdentityChanged,
  rules: [
    {
      signs: [/\bNOPERM\b.{0,200}?\b(?:keys?|channels?)\b/],
      cause: "The user's ACL does not cover this key or channel.",
    },
    {
      signs: [
        /\bNOPERM\b/,
        /[Uu]ser (?:\S{1,128} )?has no permissions to (?:run|access) /,
      ],
      cause: "The user's ACL does not allow this command.",
    },
    {
      ...loginTo('Redis'),
      signs: [
        /\bWRONGPASS\b|invalid username-password pair|\bERR invalid password/,
      ],
      cause: 'The user name or password is wrong, or the user is disabled.',
    },
    {
      ...loginTo('Redis'),
      signs: [/\bNOAUTH\b/, /redis\.exceptions\.AuthenticationError/],
      cause: 'The server demands a password, and the client did not log in.',
    },
    {
      ...loginTo('Redis'),
      signs: [
        /Client sent AUTH, but no password is set|AUTH <password> called without any password configured/,
      ],
      cause:
        'The client sent a password, but the server has none for the default user.',
      fix: 'Send the user name too, or check that this is the right server.',
    },
    {
      signs: [/DENIED Redis is running in protected mode/],
      cause:
        'The server has no password, so it accepts local connections only.',
      fix: 'Give the server a password or ACL users, and leave protected mode on.',
    },
  ],
};
