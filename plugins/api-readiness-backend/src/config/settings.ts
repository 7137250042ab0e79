import { availableParallelism } from 'node:os';
import {
  readSchedulerServiceTaskScheduleDefinitionFromConfig,
  type SchedulerServiceTaskScheduleDefinition,
} from '@backstage/backend-plugin-api';
import type { Config } from '@backstage/config';
import { ScmIntegrations } from '@backstage/integration';
import {
  BUILT_IN_RULES_VERSION,
  createMask,
  createRedactor,
  ExtensionRegistry,
  fingerprint,
  type ObservedStack,
  type Redactor,
} from 'api-readiness-engine';
import { checkNames } from './checkNames';
import {
  sourceOf,
  toEstate,
  type EstateSettings,
  type EstateSource,
} from './estates';
import { invalid, ROOT } from './fields';
import { toIssueSource, type IssueSourceSettings } from './issues';
import { toRepositories, type RepositorySettings } from './repositories';
import { configSchema, type ParsedConfig } from './schema';

/** Every entity reference is in lower case. */
export interface AccessSettings {
  admins: string[];
  /** The owner of each namespace that the config names. */
  tenants: Map<string, string>;
  /** A policy's ALLOW allows everything, and the plugin adds no rule of its own. */
  policyOnly: boolean;
}

export type Role = ParsedConfig['role'];

export interface Settings {
  role: Role;
  /** How many threads watch the estates. With none, the main thread does. */
  workers: number;
  repositories: RepositorySettings[];
  estates: EstateSettings[];
  hubs: EstateSource[];
  issues: IssueSourceSettings[];
  grafana: ObservedStack[];
  access: AccessSettings;
  evidence: { retentionDays: number; maxItems: number; mask: Redactor };
  notifications: ParsedConfig['notifications'];
  redact: Redactor;
  /** The configured patterns, so that a worker thread can build its own redactor. */
  redactPatterns: string[];
  /** Hash of the configured patterns and the version of the built-in rules. */
  redactionRules: string;
  /** The ids of the patterns that may be applied to stored data irreversibly, however much they erase. */
  confirmedPatterns: string[];
  /** What modules add, with the configured Grafana stacks and GitHub issues. */
  extensions: ExtensionRegistry;
  schedule: SchedulerServiceTaskScheduleDefinition;
}

const DEFAULT_SCHEDULE = { frequency: { minutes: 1 }, timeout: { minutes: 5 } };

/** One core is left to the main thread. Each worker has its own copy of the code and the platform, so there are few. */
const defaultWorkers = () => (availableParallelism() > 2 ? 2 : 1);

function parseConfig(rootConfig: Config): ParsedConfig {
  // Backstage treats null as a key that is not set.
  const written: unknown = JSON.parse(
    JSON.stringify(rootConfig.getOptional(ROOT) ?? {}),
    (_, value) => value ?? undefined,
  );
  const { data, error } = configSchema.safeParse(written, {
    error: ({ input }) => (input === undefined ? 'it is required.' : undefined),
  });
  if (data) return data;
  // A misspelt key also shows as a missing one, and the spelling is the better hint.
  const unknown = error.issues.find(
    issue => issue.code === 'unrecognized_keys',
  );
  const { path, message } = unknown ?? error.issues[0];
  throw invalid(unknown ? [...path, unknown.keys[0]] : path, message);
}

function toStack({
  stackId,
  orgId,
  ...stack
}: ParsedConfig['grafana'][number]): ObservedStack {
  const ofOrganisation = orgId === 1 ? 'default' : `org-${orgId}`;
  const namespace = stackId ? `stacks-${stackId}` : ofOrganisation;
  return { ...stack, namespace };
}

/** @throws Error that names the key, if the config is wrong. */
export function readSettings(
  rootConfig: Config,
  extensions = new ExtensionRegistry(),
): Settings {
  const config = parseConfig(rootConfig);
  const { admins, policyOnly, evidence, redact: redactPatterns } = config;
  const schedule = rootConfig.getOptionalConfig(`${ROOT}.schedule`);
  const integrations = ScmIntegrations.fromConfig(rootConfig);
  const needsUserToken =
    rootConfig.getOptionalBoolean('scaffolder.requireScmUserCredentials') ??
    false;
  const tenants = new Map<string, string>();
  for (const { owner, namespaces } of config.tenants)
    for (const namespace of namespaces)
      if (!tenants.has(namespace)) tenants.set(namespace, owner);

  const settings: Settings = {
    role: config.role,
    workers: config.workers ?? defaultWorkers(),
    repositories: toRepositories(config.repositories),
    issues: config.issues.map((entry, index) =>
      toIssueSource(entry, index, integrations),
    ),
    estates: config.estates.map((entry, index) =>
      toEstate(entry, index, integrations, needsUserToken),
    ),
    hubs: config.hubs.map(sourceOf),
    grafana: config.grafana.map(toStack),
    access: { admins, tenants, policyOnly },
    evidence: { ...evidence, mask: createMask(evidence.mask) },
    notifications: config.notifications,
    redact: createRedactor(redactPatterns),
    redactPatterns,
    redactionRules: fingerprint([
      BUILT_IN_RULES_VERSION,
      redactPatterns.toSorted(),
    ]),
    confirmedPatterns: config.confirmRedact,
    extensions,
    schedule: schedule
      ? readSchedulerServiceTaskScheduleDefinitionFromConfig(schedule)
      : DEFAULT_SCHEDULE,
  };
  checkNames(settings);
  return settings;
}
