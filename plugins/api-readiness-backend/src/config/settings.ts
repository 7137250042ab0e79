import {
  readSchedulerServiceTaskScheduleDefinitionFromConfig,
  type SchedulerServiceTaskScheduleDefinition,
} from '@backstage/backend-plugin-api';
import type { Config } from '@backstage/config';
import { ScmIntegrations } from '@backstage/integration';
import {
  BUILT_IN_RULES_VERSION,
  createRedactor,
  redactBuiltIn,
  ExtensionRegistry,
  fingerprint,
  type ObservedStack,
  type Redactor,
} from 'api-readiness-engine/internal';
import {
  readEvidenceSettings,
  readNotificationSettings,
  type EvidenceSettings,
  type NotificationSettings,
} from './owners';
import { readEstate, type EstateSettings } from './estates';
import { readGrafanaStack } from './grafana';
import { readIssueSource, type IssueSourceSettings } from './issues';
import {
  allowKeys,
  invalid,
  readPatterns,
  ROOT,
  withUniqueNames,
} from './reading';
import { readRepositories, type RepositorySettings } from './repositories';
import { readAccessSettings, type AccessSettings } from './access';

export interface Settings {
  repositories: RepositorySettings[];
  estates: EstateSettings[];
  issues: IssueSourceSettings[];
  grafana: ObservedStack[];
  access: AccessSettings;
  evidence: EvidenceSettings;
  notifications: NotificationSettings;
  redact: Redactor;
  /** What `redact` was made from, for a thread to make its own. */
  redactPatterns: string[];
  /** A hash that differs whenever `redact` may: with the patterns, and with the built-in rules. */
  redactionRules: string;
  /** The ids of the patterns that may be applied for good, however much they change. */
  confirmedPatterns: string[];
  /** What modules add, with the configured Grafana stacks and GitHub issues. */
  extensions: ExtensionRegistry;
  schedule: SchedulerServiceTaskScheduleDefinition;
}

const DEFAULT_SCHEDULE = { frequency: { minutes: 1 }, timeout: { minutes: 5 } };

/** @throws Error that names the key, if the config is wrong. */
export function readSettings(
  rootConfig: Config,
  extensions = new ExtensionRegistry(),
): Settings {
  const config = rootConfig.getOptionalConfig(ROOT);
  // `catalog` is read by the catalog module.
  if (config)
    allowKeys(config, ROOT, [
      'repositories',
      'issues',
      'estates',
      'grafana',
      'admins',
      'tenants',
      'policyOnly',
      'evidence',
      'notifications',
      'redact',
      'confirmRedact',
      'schedule',
      'catalog',
    ]);
  const schedule = config?.getOptionalConfig('schedule');
  const integrations = ScmIntegrations.fromConfig(rootConfig);

  function readList<T extends { name: string }>(
    list: string,
    read: (entry: Config, key: string, integrations: ScmIntegrations) => T,
  ): T[] {
    const entries = config?.getOptionalConfigArray(list) ?? [];
    return withUniqueNames(
      list,
      entries.map((entry, index) =>
        read(entry, `${ROOT}.${list}[${index}]`, integrations),
      ),
    );
  }

  const repositories = withUniqueNames(
    'repositories',
    readRepositories(config?.getOptionalConfigArray('repositories') ?? []),
  );
  const issues = readList('issues', readIssueSource);
  const clash = issues.findIndex(({ name }) =>
    repositories.some(repository => repository.name === name),
  );
  if (clash >= 0)
    throw invalid(
      `${ROOT}.issues[${clash}].name`,
      'it is already the name of a repository.',
    );
  const taken = repositories.find(({ name }) =>
    extensions.recordSources.some(source => source.name === name),
  );
  if (taken)
    throw invalid(
      `${ROOT}.repositories[${repositories.indexOf(taken)}].name`,
      `"${taken.name}" is already the name of a module's record source.`,
    );

  const needsUserToken =
    rootConfig.getOptionalBoolean('scaffolder.requireScmUserCredentials') ??
    false;
  const estates = readList('estates', (entry, key) =>
    readEstate(entry, key, integrations, needsUserToken),
  );
  for (const [index, { overlays = [] }] of repositories.entries())
    for (const { estate } of overlays)
      if (!estates.some(({ name }) => name === estate))
        throw invalid(
          `${ROOT}.repositories[${index}].overlays`,
          `No estate is named "${estate}".`,
        );
  const names = estates.map(({ name }) => name);
  for (const [index, { formerNames = [] }] of estates.entries())
    for (const former of formerNames) {
      if (names.includes(former))
        throw invalid(
          `${ROOT}.estates[${index}].formerNames`,
          `"${former}" is already the name, or a former name, of an estate.`,
        );
      names.push(former);
    }
  const redactPatterns = readPatterns(config, ROOT, 'redact');
  const redact = createRedactor(redactPatterns);
  return {
    repositories,
    issues,
    estates,
    grafana: (config?.getOptionalConfigArray('grafana') ?? []).map(
      (stack, index) =>
        readGrafanaStack(
          stack,
          `${ROOT}.grafana[${index}]`,
          estates.map(({ name }) => name),
          redactBuiltIn,
        ),
    ),
    access: readAccessSettings(config),
    evidence: readEvidenceSettings(config?.getOptionalConfig('evidence')),
    notifications: readNotificationSettings(
      config?.getOptionalConfig('notifications'),
    ),
    redact,
    redactPatterns,
    redactionRules: fingerprint([
      BUILT_IN_RULES_VERSION,
      redactPatterns.toSorted(),
    ]),
    confirmedPatterns: config?.getOptionalStringArray('confirmRedact') ?? [],
    extensions,
    schedule: schedule
      ? readSchedulerServiceTaskScheduleDefinitionFromConfig(schedule)
      : DEFAULT_SCHEDULE,
  };
}
