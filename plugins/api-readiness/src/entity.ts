import type { Entity } from '@backstage/catalog-model';
import {
  ANNOTATION_API,
  ANNOTATION_ESTATE,
  ANNOTATION_INSTANCE,
} from 'backstage-plugin-api-readiness-common';

/** What a card or a tab is about. */
export type Subject = { api: string } | { estate: string };

export function subjectOf(entity: Entity): Subject | undefined {
  const { [ANNOTATION_API]: api, [ANNOTATION_ESTATE]: estate } =
    entity.metadata.annotations ?? {};
  if (api) return { api };
  return estate ? { estate } : undefined;
}

export function instanceAnnotationOf(entity: Entity): string | undefined {
  return entity.metadata.annotations?.[ANNOTATION_INSTANCE] || undefined;
}

/** Whether an entity has any of the plugin's annotations. @public */
export function isApiReadinessAvailable(entity: Entity): boolean {
  return (subjectOf(entity) ?? instanceAnnotationOf(entity)) !== undefined;
}

/** Whether an entity stands for an API, and so has a Reference tab. @public */
export function isApiReferenceAvailable(entity: Entity): boolean {
  return Boolean(entity.metadata.annotations?.[ANNOTATION_API]);
}

export const TAB_PATH = '/readiness';
