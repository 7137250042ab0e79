import {
  parseYaml,
  toYaml,
  type YamlError,
} from 'backstage-plugin-api-readiness-common/internal';
import type { Mapping } from '../util/json/values';
import { unwrapLists } from '../model/lists';

export function renderManifest({
  apiVersion,
  kind,
  metadata,
  ...rest
}: Mapping): string {
  return toYaml({ apiVersion, kind, metadata, ...rest });
}

/** Reads the documents of a YAML or JSON file, with the items of any List, as kubectl does. @public */
export function parseRequests(text: string): {
  requests: { value: unknown; line: number }[];
  errors: YamlError[];
} {
  const { documents, errors } = parseYaml(text, {
    uniqueKeys: true,
    asKubectl: true,
  });
  const requests = documents.flatMap(({ value, line }) =>
    unwrapLists(value).map(item => ({ value: item, line })),
  );
  return { requests, errors };
}
