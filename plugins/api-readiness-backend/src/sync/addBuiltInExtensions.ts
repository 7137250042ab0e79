import {
  DefaultGithubCredentialsProvider,
  type ScmIntegrations,
} from '@backstage/integration';
import { GrafanaObserver, redactBuiltIn } from 'api-readiness-engine/internal';
import type { ApiReadinessExtensionPoint } from 'backstage-plugin-api-readiness-node';
import type { Settings } from '../config/settings';
import { GithubIssueSource } from './GithubIssueSource';

/** Adds the Grafana stacks and GitHub issues that the config names, in the way that a module would. */
export function addBuiltInExtensions(
  extensions: ApiReadinessExtensionPoint,
  { grafana, issues }: Settings,
  integrations: ScmIntegrations,
): void {
  if (grafana.length > 0)
    extensions.addVendorObserver(new GrafanaObserver(grafana));
  const credentials =
    DefaultGithubCredentialsProvider.fromIntegrations(integrations);
  for (const source of issues)
    extensions.addRecordSource(
      new GithubIssueSource(source, credentials, redactBuiltIn),
    );
}
