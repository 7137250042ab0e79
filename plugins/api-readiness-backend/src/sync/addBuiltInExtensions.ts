import { GrafanaObserver } from 'api-readiness-engine';
import type { ApiReadinessExtensionPoint } from 'backstage-plugin-api-readiness-node';
import type { Settings } from '../config/settings';
import type { HostClient } from '../hosts/HostClient';
import { GithubIssueSource } from './GithubIssueSource';

/** Adds the Grafana stacks and GitHub issues that the config names, in the way that a module would. */
export function addBuiltInExtensions(
  extensions: ApiReadinessExtensionPoint,
  { grafana, issues }: Settings,
  hosts: HostClient,
): void {
  if (grafana.length > 0)
    extensions.addVendorObserver(new GrafanaObserver(grafana));

  for (const source of issues)
    extensions.addRecordSource(new GithubIssueSource(source, hosts));
}
