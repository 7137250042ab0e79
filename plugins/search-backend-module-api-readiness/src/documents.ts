// No verdict is copied into a document: the index would always be behind the card.
import type { IndexableDocument } from '@backstage/plugin-search-common';
import {
  API_TYPE_TAGS,
  labelOfApi,
  nameWithKind,
  type InventoryApi,
  type PlatformRecord,
} from 'backstage-plugin-api-readiness-common/internal';

/** The catalog page of each API that has one, by its id. */
export type EntityPaths = Map<string, string>;

/** Backstage's default result shows all of a document's text. */
const SHOWN_LENGTH = 300;

interface Document extends IndexableDocument {
  /** Searched, but not shown. */
  keywords: string;
}

function locationOf(
  api: InventoryApi,
  paths: EntityPaths,
  record?: string,
): string {
  const entity = paths.get(api.id);
  const query = new URLSearchParams({
    ...(!entity && { showApi: api.id }),
    ...(record && { record }),
  });
  if (!entity) return `/api-readiness?${query}`;
  return record ? `${entity}/readiness?${query}` : entity;
}

export function apiDocument(api: InventoryApi, paths: EntityPaths): Document {
  return {
    title: nameWithKind(api),
    text: api.description ?? '',
    location: locationOf(api, paths),
    keywords: [
      api.title,
      api.group,
      API_TYPE_TAGS[api.type],
      ...(api.tags ?? []),
      ...api.packages.map(({ name }) => name),
    ].join(' '),
  };
}

/** A decision record, or a task with the decisions that are written in it. */
export function decisionDocument(
  { key, id, type, title, body = '' }: PlatformRecord,
  api: InventoryApi,
  paths: EntityPaths,
): Document {
  const decided = api.decisions
    .filter(({ recordKey }) => recordKey === key)
    .map(({ summary }) => summary)
    .filter(summary => summary !== title)
    .join(' ');
  const text = `A decision about ${labelOfApi(api)}. ${decided}`.trim();
  return {
    title: `${id}: ${title}`,
    text: text.length > SHOWN_LENGTH ? `${text.slice(0, SHOWN_LENGTH)}…` : text,
    location: locationOf(api, paths, key),
    keywords: type === 'decision' ? body : decided,
  };
}
