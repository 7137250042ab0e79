import type { Family } from '../types';
import {
  grantOnly,
  notAcceptedBy,
  refusedBy,
  ROLLBACK,
  toOwner,
} from './advice';
import { check, known } from './shell';

/** Each client spells the broker's error code in its own way. */
const kafkaCode = (resource: string): RegExp =>
  new RegExp(`${resource}[ _]?authorization[ _]?(?:failed|exception)`, 'i');

export const kafka: Family = {
  authority: 'kafka',
  details: [
    /Principal = (?<identity>User:.{1,256}?) is Denied [Oo]peration = (?<action>\w{1,32}) .{0,200}?on resource = (?<target>\S{1,300})/,
    /Not authorized to access topics: \[(?!Topic authorization)(?<target>[^\]]{1,512})\]/,
    /Not authorized to access group: (?!Group authorization)(?<target>[\w.-]{0,254}\w)/,
    /Topic authorization failed for topics \[(?<target>[^\]]{1,512})\]/,
    /\{(?<target>[\w.-]{1,249})=TOPIC_AUTHORIZATION_FAILED/,
  ],
  summary: refusedBy('Kafka'),
  likelyCauses: [
    'No ACL allows this operation for the principal.',
    'The client logs in as another principal than the one intended.',
  ],
  commands: ({ identity }) => [
    check(
      "List the principal's ACLs",
    )`kafka-acls.sh --bootstrap-server='<broker>' --command-config='<client.properties>' --list --principal=${known(identity, 'principal')}`,
  ],
  fix: grantOnly('in an ACL for this principal'),
  escalate: toOwner('If an ACL or a credential has to change.'),
  rollback: ROLLBACK.ifIdentityChanged,
  rules: [
    {
      signs: [
        kafkaCode('topic'),
        /Not authorized to access topics|client is not authorized to access this topic/,
      ],
      cause: 'No ACL allows the principal this operation on the topic.',
      fix: 'Add an ACL on that one topic: Read to consume, or Write to produce.',
    },
    {
      signs: [
        kafkaCode('group'),
        /Not authorized to access group|client is not authorized to access this group/,
      ],
      cause: 'No ACL allows the principal to use the consumer group.',
      fix: 'Add an ACL for Read on that one group.',
    },
    {
      signs: [kafkaCode('transactional[ _]?id')],
      cause: 'No ACL allows the principal to use the transactional ID.',
      fix: 'Add an ACL for Write and Describe on that one transactional ID.',
    },
    {
      signs: [
        kafkaCode('cluster'),
        /client is not authorized to send this request type/,
      ],
      cause:
        'The request needs an ACL on the cluster, as idempotent producers do on older brokers.',
      fix: 'Add an ACL for the one cluster operation, such as IdempotentWrite.',
    },
    {
      signs: [
        /SaslAuthenticationException|SASL_AUTHENTICATION_FAILED|KafkaJSSASLAuthenticationError|SaslAuthenticationFailed|UnsupportedSaslMechanism|invalid credentials with SASL mechanism|\[58\] SASL Authentication Failed|kafka server: SASL Authentication failed|sasl_(?:ssl|plaintext):\/\/.{0,300}?SASL authentication error/i,
      ],
      summary: notAcceptedBy('Kafka'),
      cause: 'The SASL user name, password or mechanism is wrong.',
      fix: "Use the listener's mechanism and the current password. Restart the workload if it was rotated.",
      rollback: ROLLBACK.ifCredentialChanged,
    },
    {
      signs: [
        /Principal = User:.{1,256}? is Denied [Oo]peration/,
        /kafka\.common\.errors\.\w{0,32}AuthorizationException/,
      ],
    },
    {
      signs: [
        /authentication (?:failed|error)|failed authentication|authorization failed/i,
      ],
      context: /kafka|sarama/i,
      isWeak: true,
    },
  ],
};

export const rabbitmq: Family = {
  authority: 'rabbitmq',
  details: [
    /(?:(?<action>configure|write|read) )?access to (?<target>(?:queue|exchange|topic) '[^']{0,256}')/,
    /vhost '(?<container>[^']{1,256})'/,
    /(?:refused for user|login refused: user|access denied: user) '(?<identity>[^']{1,256})'/,
  ],
  complete: facts => ({
    ...facts,
    scope: facts.container && `vhost ${facts.container}`,
  }),
  summary: refusedBy('RabbitMQ'),
  likelyCauses: [
    'The user name or password is wrong.',
    'The user has no permission on the virtual host or the resource.',
  ],
  commands: ({ identity }) => [
    check(
      "List the user's permissions",
    )`rabbitmqctl list_user_permissions ${known(identity, 'user')}`,
    check('List the users')`rabbitmqctl list_users`,
  ],
  fix: "Extend the user's configure, write or read pattern to this one name, in this virtual host.",
  escalate: toOwner('If a permission or a password has to change.'),
  rollback: ROLLBACK.ifIdentityChanged,
  rules: [
    {
      signs: [/access to (?:queue|exchange|topic) '.{0,800}?refused for user/],
      cause:
        "The user's permission patterns do not match this queue, exchange or topic.",
    },
    {
      signs: [
        /access to vhost '[^']{0,256}' refused|no access to this vhost|ProbableAccessDeniedError/,
      ],
      cause:
        'The user has no permissions in this virtual host, or the host does not exist.',
      fix: "Check the virtual host's name, then give the user permissions there on its own queues and exchanges only.",
    },
    {
      signs: [
        /user ["'](?<identity>[^"']{1,256})["'] can only connect via localhost/,
      ],
      summary: notAcceptedBy('RabbitMQ'),
      cause: 'This user may connect only from the broker itself.',
      fix: 'Give the workload a user of its own.',
    },
    {
      signs: [
        /Login was refused using authentication mechanism|(?:PLAIN|EXTERNAL) login refused|username or password not allowed|ProbableAuthenticationError|rabbitmq\.client\.(?:Possible)?AuthenticationFailureException/i,
      ],
      summary: notAcceptedBy('RabbitMQ'),
      cause: 'The user name or password is wrong.',
      fix: 'Check the user name, and that the workload has the current password.',
      rollback: ROLLBACK.ifCredentialChanged,
    },
    { signs: [/\bACCESS[_-]REFUSED\b/] },
  ],
};
