import type { ApiProfile } from 'backstage-plugin-api-readiness-common/internal';
import type { PlatformApi } from '../types';

/** "PGCluster" is "PG Cluster". */
const titleOf = (kind: string) =>
  kind.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})/g, ' ');

/** How an API is presented to a developer. */
export function profileOf({
  kind,
  definition,
  settings,
}: PlatformApi): ApiProfile {
  const { title, summary, tags, links, system, lifecycle, internal } = settings;
  return {
    title: title ?? titleOf(kind),
    description: summary ?? definition?.description,
    tags,
    links,
    system,
    lifecycle,
    internal: internal || undefined,
  };
}
