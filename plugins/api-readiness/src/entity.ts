import type { Entity } from '@backstage/catalog-model';
import {
  ANNOTATION_API,
  ANNOTATION_ESTATE,
} from 'backstage-plugin-api-readiness-common';

/** What a card or a tab is about. */
export type Subject = { api: string } | { estate: string };

export function subjectOf(entity: Entity): Subject | undefined {
  const { [ANNOTATION_API]: api, [ANNOTATION_ESTATE]: estate } =
    entity.metadata.annotations ?? {};
  if (api) return { api };
  return estate ? { estate } : undefined;
}

/** Whether an entity has either of the plugin's annotations. @public */
export function isApiReadinessAvailable(entity: Entity): boolean {
  return subjectOf(entity) !== undefined;
}

export const TAB_PATH = '/readiness';
