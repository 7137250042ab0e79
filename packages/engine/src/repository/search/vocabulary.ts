// The words that people use for infrastructure. A phrase is written without its spaces.

/** Each row's words mean the same. */
export const SYNONYMS = [
  'postgres postgresql pg psql pgsql',
  'database db',
  'mysql mariadb',
  'mongo mongodb documentdb docdb',
  'redis valkey elasticache memorystore',
  'elasticsearch opensearch',
  'kafka msk',
  'rabbitmq amqp',
  'kubernetes k8s kube',
  'namespace ns',
  'bucket s3 objectstore objectstorage blob gcs',
  'repository repo',
  'application app',
  'environment env',
  'configuration config',
  'certificate cert tls ssl',
  'vm virtualmachine ec2',
  'loadbalancer lb alb nlb elb',
  'network vpc vnet',
  'sso signon oidc saml oauth',
  'authentication auth login',
  'cron cronjob schedule',
  'secret credential password',
  'aws amazon',
  'gcp google',
  'copy sync replicate mirror',
];

/** A need, and what meets it. It holds one way: PostgreSQL is a database, but not every database is PostgreSQL. */
export const MET_BY: Record<string, string> = {
  database: 'postgres mysql mongo rds aurora cloudsql dynamodb cosmosdb sql',
  sql: 'postgres mysql rds aurora',
  postgres: 'rds aurora cloudsql cnpg',
  mysql: 'rds aurora cloudsql',
  nosql: 'mongo dynamodb cosmosdb cassandra',
  cache: 'redis memcached',
  queue: 'sqs kafka rabbitmq pubsub nats servicebus topic',
  messaging: 'queue sqs sns kafka rabbitmq pubsub nats topic',
  storage: 'bucket volume disk',
  file: 'bucket volume efs nfs',
  registry: 'ecr acr gcr harbor',
  docker: 'container image ecr',
  dns: 'route53 domain hostname',
  domain: 'dns route53 hostname ingress',
  git: 'github gitlab gitea bitbucket',
  kubernetes: 'eks gke aks',
  monitoring: 'grafana prometheus datadog observability',
  dashboard: 'grafana',
  serverless: 'lambda knative',
  login: 'user sso',
  task: 'job',
};

/** The words around a need. */
export const STOP_WORDS = new Set(
  `a an and another any api are as at be by can do for from get how i in into is it me my need new of on or our
  please some something somewhere that the this to up want we where which with`.split(
    /\s+/,
  ),
);
